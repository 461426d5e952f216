/** Each icon's outline, by its game-icons name. The build fills this in as the modules that name an icon load. */
export const ICON_PATHS = new Map<string, string>();
