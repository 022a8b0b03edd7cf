// Runs the program off the page's thread, so that the page never waits for it.
importScripts("wasm_exec.js");

async function run() {
  const response = await fetch("ogdlab.bin"); // gzipped here, since not every host compresses WebAssembly
  if (!response.ok) throw new Error(`ogdlab.bin: ${response.status} ${response.statusText}`);
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counted = new TransformStream({
    transform(chunk, out) {
      loaded += chunk.length;
      if (total) postMessage({ kind: "loading", text: loaded / total });
      out.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  const go = new Go();
  const wasm = new Response(code, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(wasm, go.importObject);
  let status = 0;
  go.exit = (code) => (status = code);
  await go.run(instance);
  return status ? "ogdlab has stopped, perhaps for want of memory." : "You have quit.";
}

run().catch((error) => `ogdlab could not run: ${error.message}`).then((text) => postMessage({ kind: "ended", text }));
