/** The group that leads the canvas's context menus while something runs. */
export const DEBUG_MENU = ["break", "unbreak", "forceState", "succeed", "fail", "release"].map((name) =>
  `debug.${name}`
);
