import type { AddressInfo } from "node:net";
import type { IncomingMessage, Server } from "node:http";
import { networkInterfaces } from "node:os";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";
import type { Settings } from "./settings.js";

/** Longer than any address. A proxy may write a name in place of one. */
const LONGEST_ENTRY = 64;
const PROXY_HEADER = /forwarded|^via$|-ip$/;

/**
 * Gives the function that says whose a request is. It reads `X-Forwarded-For` from the end, past the trusted proxies
 * and no further, since the client can forge the rest. An IPv6 client can pick any address in its network, so it is
 * known by that network.
 */
export function addressReader({ trustProxy, ipv6Prefix }: Settings): (request: IncomingMessage) => string {
  const isInSubnets = Array.isArray(trustProxy) ? proxyAddr.compile(trustProxy) : null;
  const isTrusted = (entry: string | undefined, hop: number): boolean =>
    isInSubnets ? isInSubnets(withoutPort(entry), hop) : hop < Number(trustProxy);
  return (request) => {
    const entry = withoutPort(proxyAddr(request, isTrusted));
    if (!ipaddr.IPv6.isValid(entry)) return entry.slice(0, LONGEST_ENTRY);
    const address = ipaddr.IPv6.parse(entry);
    if (address.isIPv4MappedAddress()) return address.toIPv4Address().toString();
    return `${ipaddr.IPv6.networkAddressFromCIDR(`${entry}/${ipv6Prefix}`).toString()}/${ipv6Prefix}`;
  };
}

/** Some proxies write `192.0.2.1:4711` or `[2001:db8::1]:4711`. A socket that has closed has no address. */
function withoutPort(entry = ""): string {
  return /^\[(.+)\](?::\d+)?$/.exec(entry)?.[1] ?? /^([^:]+):\d+$/.exec(entry)?.[1] ?? entry;
}

function isLoopback(address: string): boolean {
  return address === "localhost" || address === "::1" || /^(::ffff:)?127\./.test(address);
}

/**
 * Whether a program on this machine asks for itself. A proxy here also connects from this machine, and is known by a
 * header that it adds, by the name that its visitor asked for, or by HTTP/1.0, which older nginx speaks by default.
 */
export function isFromThisMachine({ socket, headers, httpVersion }: IncomingMessage): boolean {
  const plain = (address = ""): string => (ipaddr.isValid(address) ? ipaddr.process(address).toString() : "");
  const isHere = (address: string): boolean =>
    address !== "" && (isLoopback(address) || address === plain(socket.localAddress));
  const host = withoutPort(headers.host).toLowerCase();
  const isForwarded = httpVersion === "1.0" || Object.keys(headers).some((name) => PROXY_HEADER.test(name));
  return !isForwarded && isHere(plain(socket.remoteAddress)) && (host === "localhost" || isHere(plain(host)));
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

/** The same for a hall on this port, of its own server or a host's. */
export function hallUrls({ server, host, basePath }: Settings, port: number): ReturnType<typeof serverUrls> {
  const { url, lanUrl } = serverUrls(
    server ? ((server as Server).address() as AddressInfo | null)?.address : host,
    port,
  );
  return { url: url + basePath, lanUrl: lanUrl && lanUrl + basePath };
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
