export const ADMIN_TOKEN = "the host's own long secret";

/** Calls the admin API. `route` is such as `POST /players/1/ban`. */
export async function admin(url: string, route: string, body?: unknown, token: string | null = ADMIN_TOKEN) {
  const [method, path] = route.split(" ");
  const response = await fetch(`${url}/api/admin${path}`, {
    method,
    headers: token === null ? {} : { authorization: `Bearer ${token}` },
    body: method === "GET" ? undefined : JSON.stringify(body),
  });
  const answer: any = await response.json();
  return { ...answer, status: response.status, code: answer.error?.code ?? "ok" };
}
