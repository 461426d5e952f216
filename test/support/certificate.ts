import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { tempFolder } from "./clean-up.js";

/** A self-signed certificate for loopback, and the flags that make a Redis speak only TLS with it on `port`. */
export function selfSigned(hosts = "IP:127.0.0.1,DNS:localhost") {
  const folder = tempFolder();
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost";
  const names = ["-addext", `subjectAltName=${hosts}`];
  execFileSync("openssl", [...request.split(" "), ...names, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const files = ["--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert];
  const modes = "--port 0 --tls-auth-clients no --tls-replication yes --tls-cluster yes".split(" ");
  return { cert, key, flags: (port: number) => [...files, ...modes, "--tls-port", `${port}`] };
}
