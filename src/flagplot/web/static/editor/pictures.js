/** Makes a chosen picture fit the limits. The browser measures it, since it knows which way up a photograph is. */

import { html } from "../chart/dom.js";

const SHRINK = 0.8;

/**
 * @param {File} file
 * @param {DOMStringMap} limits
 * @returns {Promise<import("./requests.js").Fields>}
 */
export async function pictureFields(file, { mostBytes, mostPixels }) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read. Save it as a PNG or a JPEG.`);
  });
  let { width, height } = bitmap;
  let scale = Math.min(1, Number(mostPixels) / Math.max(width, height));
  /** @type {Blob} */
  let picture = file;
  let fits = scale === 1 && ["image/png", "image/jpeg"].includes(file.type) && file.size <= Number(mostBytes);
  for (; !fits; scale *= SHRINK) {
    [width, height] = [bitmap.width, bitmap.height].map((pixels) => Math.max(1, Math.floor(pixels * scale)));
    const canvas = html("canvas", { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(bitmap, 0, 0, width, height);
    picture = await new Promise((made) => canvas.toBlob((blob) => made(blob ?? file), "image/jpeg", 0.85));
    fits = picture.size <= Number(mostBytes);
  }
  return { do: "picture", picture, width: String(width), height: String(height) };
}
