// An image as a sprite.

import { edit, language } from "../core/language.ts";

/** In pixels: several to a dot of the largest sprite. */
const LARGEST = 256;

export function pastedImage({ clipboardData }: ClipboardEvent): File | undefined {
  return [...(clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/"));
}

export function pasteImage(sprite: string, file: Blob): Promise<boolean> {
  return edit(async () => {
    const image = await createImageBitmap(file).catch(() =>
      Promise.reject(new Error("this browser cannot read that image")),
    );
    const [width, height] = [Math.min(image.width, LARGEST), Math.min(image.height, LARGEST)];
    const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, width, height);
    return language.ask("trace_image", sprite, width, [...context.getImageData(0, 0, width, height).data]);
  });
}
