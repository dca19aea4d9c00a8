import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./design/tokens.css";
import "./design/controls.css";
import { createRoot } from "react-dom/client";
import { loadFonts } from "./design/measure.ts";
import { listenForKeys } from "./commands/registry.ts";
import "./commands/general.ts";
import "./evidence/index.tsx";
import "./debug/index.ts";
import { Shell } from "./shell/Shell.tsx";
import { startUp } from "./state/startUp.ts";

startUp();
listenForKeys();
loadFonts().finally(() => createRoot(document.getElementById("page")!).render(<Shell />));
