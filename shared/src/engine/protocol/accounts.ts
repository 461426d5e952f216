export const SHORTEST_PASSWORD = 8;
export const LONGEST_PASSWORD = 200;
/** What stands in place of an erased player's name. */
export const ERASED_NAME = "Former player";

/**
 * Comes with a name. `registered` is there only if the name is the player's own username.
 * @example const label = seat.registered ? `${seat.name} (registered)` : seat.name;
 */
export interface NameMark {
  registered?: true;
}

/** The mark alone, to copy along with a name. */
export function markOf({ registered }: NameMark): NameMark {
  return registered ? { registered } : {};
}

/** An entry that names a player, as it is shown once they are erased. */
export function asErased<Named extends { name: string }>(named: Named): Named {
  return { ...named, name: ERASED_NAME, registered: undefined };
}

/**
 * A browser or a program that holds one of the player's tokens.
 * @example const others = account.devices.filter((device: DeviceInfo) => !device.isCurrent);
 */
export interface DeviceInfo {
  deviceId: string;
  /** What the device called itself, if anything. */
  label: string | null;
  /** Null for the token that the player began with. */
  signedInAt: number | null;
  /** To the nearest day. */
  seenAt: number;
  isCurrent: boolean;
}

/**
 * The answer to `getAccount`.
 * @example if (account.username === null) offerToRegister();
 */
export interface AccountInfo {
  /** Null for a guest. */
  username: string | null;
  hasRecoveryCode: boolean;
  devices: DeviceInfo[];
}
