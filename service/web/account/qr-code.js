/** Draws a QR code. */
import { svg } from "../core/dom.js";
import { encode } from "../vendor/uqr.js";

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** @type {(text: string, label: string) => SVGElement} */
export function qrCode(text, label) {
  const { size, data } = encode(text, { ecc: "M", border: QUIET_ZONE });
  const dark = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return svg(
    "svg.qr-code",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    svg("path", { d: dark.join("") }),
  );
}
