// The package has types only under its own name, which does not resolve from this folder.
declare module "*/xz-decompress.js" {
  export class XzReadableStream extends ReadableStream<Uint8Array> {
    constructor(compressed: ReadableStream<Uint8Array>);
  }
}
