/** The group that leads the canvas's context menus. */
export const DEBUG_MENU = ["break", "unbreak", "forceState", "succeed", "fail", "release"].map((name) =>
  `debug.${name}`
);
