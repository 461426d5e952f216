import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type IncomingHttpHeaders, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onCleanUp } from "./clean-up.js";

export interface PushMessage {
  device: string;
  notice: any;
  headers: IncomingHttpHeaders;
  /** The key that signed it. */
  publicKey: string;
}

function newKeys() {
  const ecdh = createECDH("prime256v1");
  ecdh.generateKeys();
  return { ecdh, auth: randomBytes(16) };
}

/** As a browser does it (RFC 8291), with none of the sender's library. */
function decrypt(body: Buffer, { ecdh, auth }: ReturnType<typeof newKeys>) {
  const [salt, senderKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), ecdh.getPublicKey(), senderKey]);
  const secret = Buffer.from(hkdfSync("sha256", ecdh.computeSecret(senderKey), auth, info, 32));
  const derive = (what: string, size: number) =>
    Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${what}\0`, size));
  const decipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
  decipher.setAuthTag(sealed.subarray(-16));
  const plain = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
  return JSON.parse(plain.subarray(0, plain.lastIndexOf(2)).toString());
}

/** The key in the header (RFC 8292). Throws unless it signed a token for this service. */
function signer(authorization = "", origin: string) {
  const [, header, claims, signature, publicKey] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization)!;
  const point = Buffer.from(publicKey!, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${header}.${claims}`);
  const isSigned = verify("sha256", signed, { key, dsaEncoding: "ieee-p1363" }, Buffer.from(signature!, "base64url"));
  if (!isSigned || JSON.parse(Buffer.from(claims!, "base64url").toString()).aud !== origin)
    throw new Error("Bad VAPID");
  return publicKey!;
}

/** A push service on loopback, and the browsers behind it. Give its `origin` to the server as `pushOrigins`. */
export async function startPushService() {
  const devices = new Map<string, ReturnType<typeof newKeys>>();
  const arrivals = new EventEmitter();
  const server = createServer(async (request, response) => {
    const { headers } = request;
    const device = request.url!.slice(1);
    const notice = decrypt(await buffer(request), devices.get(device)!);
    service.messages.push({ device, notice, headers, publicKey: signer(headers.authorization, service.origin) });
    const status = service.answers[device] ?? 201;
    if (status !== "never")
      response
        .writeHead(status, {
          location: `${service.origin}/redirected`,
          ...(status === 429 && { "retry-after": "900" }),
        })
        .end();
    arrivals.emit("message");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => void server.close().closeAllConnections());

  const service = {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    messages: [] as PushMessage[],
    /** By device. Without one, a message is taken. */
    answers: {} as Record<string, number | "never">,

    subscription(device: string) {
      const keys = devices.get(device) ?? newKeys();
      devices.set(device, keys);
      const [p256dh, auth] = [keys.ecdh.getPublicKey("base64url"), keys.auth.toString("base64url")];
      return { endpoint: `${service.origin}/${device}`, keys: { p256dh, auth } };
    },

    /** Resolves with the message of this number, counted from 1, once it has come. */
    async message(number: number) {
      while (service.messages.length < number) await once(arrivals, "message");
      return service.messages[number - 1]!;
    },
  };
  return service;
}
