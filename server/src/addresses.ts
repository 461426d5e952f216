import type { IncomingMessage } from "node:http";
import { networkInterfaces } from "node:os";

/** Behind a trusted proxy this is the last `X-Forwarded-For` entry: the only one that the client cannot forge. */
export function clientAddress(request: IncomingMessage, trustProxy: boolean): string {
  const forwarded = trustProxy
    ? String(request.headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()
    : "";
  return (forwarded || (request.socket.remoteAddress ?? "")).replace(/^::ffff:/, "");
}

export function isLoopback(address: string): boolean {
  return address === "localhost" || address === "::1" || address.startsWith("127.");
}

function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Where a server that listens on `host` is found from its own machine, and from others on the network. */
export function serverUrls(host: string | undefined, port: number): { url: string; lanUrl: string | null } {
  if (host !== undefined && host !== "0.0.0.0" && host !== "::") {
    return { url: urlOf(host, port), lanUrl: isLoopback(host) ? null : urlOf(host, port) };
  }
  const lan = lanAddress();
  return { url: urlOf("localhost", port), lanUrl: lan === undefined ? null : urlOf(lan, port) };
}

/** A home network's address is preferred to those of container bridges and tunnels. */
function lanAddress(): string | undefined {
  const rank = (name: string, address: string): number =>
    (/^(docker|br-|veth|virbr|vbox|vmnet|vEthernet|u?tun|wg|tailscale)/i.test(name) ? 2 : 0) +
    (address.startsWith("192.168.") ? 0 : 1);
  return Object.entries(networkInterfaces())
    .flatMap(([name, entries = []]) => entries.map((entry) => ({ ...entry, rank: rank(name, entry.address) })))
    .filter(({ family, internal, address }) => family === "IPv4" && !internal && !address.startsWith("169.254."))
    .sort((one, other) => one.rank - other.rank)[0]?.address;
}
