import { EnvHttpProxyAgent } from "undici";
import { ReportError } from "../core/errors.ts";

export interface Route {
  agent: EnvHttpProxyAgent;
  /** The variables that name a proxy. Messages give these, since their values may hold a password. */
  variables: string[];
}

/** As curl reads it: in lower case first, and with `http://` understood. */
function proxyIn(upperCase: string): { variable: string; address: string } | null {
  const variable = [upperCase.toLowerCase(), upperCase].find((name) => process.env[name]?.trim());
  if (!variable) return null;
  const given = (process.env[variable] as string).trim();
  const address = given.includes("://") ? given : `http://${given}`;
  if (!URL.canParse(address) || !/^https?:/i.test(address)) {
    throw new ReportError({
      message: `${variable} is not the address of an HTTP proxy.`,
      hint: "Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, or unset it.",
    });
  }
  return { variable, address };
}

/** The way out that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` give. The caller destroys the agent. */
export function openRoute(): Route {
  const [https, http] = ["HTTPS_PROXY", "HTTP_PROXY"].map(proxyIn);
  return {
    agent: new EnvHttpProxyAgent({ httpsProxy: https?.address ?? "", httpProxy: http?.address ?? "" }),
    variables: [https, http].flatMap((proxy) => proxy?.variable ?? []),
  };
}
