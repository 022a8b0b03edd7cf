// The bridge between the browser and the program. tui/web/bridge_js.go is its other end.
const element = (id) => document.getElementById(id);
const worker = new Worker("worker.js");
const send = (kind, more) => worker.postMessage({ kind, ...more });
const dark = matchMedia("(prefers-color-scheme: dark)");
const progressKey = "ogdlab/progress";
const canvas = Object.assign(document.createElement("canvas"), { id: "pictures" });
const terminal = new Terminal({ convertEol: true, scrollback: 0, fontFamily: "Terminal, Pictures, monospace" });
const fit = new FitAddon.FitAddon();
let panes = [], projector = false, linkTimer, messageTimer;

element("status").textContent = "Loading…";
const terminalFont = document.fonts.load("1em Terminal");

// open takes the pictures' font from the program. It also has braille, and the symbols that the terminal's lacks.
async function open(font) {
  document.fonts.add(await new FontFace("Pictures", font).load());
  await terminalFont;
  terminal.loadAddon(fit);
  terminal.open(element("terminal"));
  terminal.element.querySelector(".xterm-screen").append(canvas);
  terminal.textarea.inputMode = matchMedia("(pointer: coarse)").matches ? "none" : "text";
}

// look fits the text to the window: its usual size or, for a room or a small window, whatever gives 80×24.
function look() {
  const box = element("terminal").getBoundingClientRect();
  const fitting = (columns, rows) => Math.floor(Math.min(box.width / (0.61 * columns), box.height / (1.2 * rows)));
  const legible = Math.min(11, fitting(50, 16));
  terminal.options.fontSize = Math.max(4, legible, Math.min(projector ? Infinity : 18, fitting(80, 24)));
  const style = getComputedStyle(document.body);
  terminal.options.theme = { background: style.backgroundColor, foreground: style.color };
  fit.fit();
  const { width, height } = canvas.parentElement.getBoundingClientRect();
  const { cols: columns, rows } = terminal;
  [canvas.width, canvas.height] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  paint();
  return { columns, rows, shape: width / columns / (height / rows), dark: dark.matches };
}

function paint() {
  const pen = canvas.getContext("2d");
  const [across, down] = [canvas.width / terminal.cols, canvas.height / terminal.rows];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const { box, clips, points, shapes } of panes) {
    pen.save();
    pen.beginPath();
    for (const [x, y, width, height] of clips) pen.rect(x * across, y * down, width * across, height * down);
    pen.clip();
    pen.setTransform(down / points, 0, 0, down / points, box[0] * across, box[1] * down);
    pen.lineJoin = "round";
    pen.fontKerning = "none";
    for (const shape of shapes ?? []) draw(pen, shape);
    pen.restore();
  }
}

function draw(pen, { colour, path, width, dashes = [], text, x = 0, y = 0, size, degrees = 0 }) {
  pen.fillStyle = pen.strokeStyle = colour;
  if (text) {
    pen.save();
    pen.font = `${size}px Pictures`;
    pen.translate(x, y);
    pen.rotate((-degrees * Math.PI) / 180);
    pen.fillText(text, 0, 0);
    pen.restore();
  } else if (width) {
    pen.lineWidth = width;
    pen.setLineDash(dashes);
    pen.stroke(new Path2D(path));
  } else {
    pen.fill(new Path2D(path));
  }
}

function stored() {
  try {
    return { progress: localStorage.getItem(progressKey) ?? "", stores: true };
  } catch {
    return { progress: "", stores: false };
  }
}

function say(text) {
  element("message").textContent = text;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (element("message").textContent = ""), 6000);
}

const address = (link) => location.href.split("#")[0] + (link && "#" + link);
const refit = () => send("look", look());

function followDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => (refit(), followDensity()), { once: true });
}

const told = {
  loading: (share) => (element("loading").value = share),
  async ready(_, font) {
    await open(font);
    send("look", { ...look(), ...stored(), link: location.hash.slice(1) });
    new ResizeObserver(refit).observe(element("terminal"));
    dark.addEventListener("change", refit);
    followDensity();
    terminal.onData((text) => send("keys", { text }));
    element("cover").hidden = true;
    terminal.focus();
  },
  output: (text) => terminal.write(text),
  pictures: (text) => ((panes = JSON.parse(text)), paint()),
  projector: (on) => ((projector = Boolean(on)), refit()),
  link(link) { // at most a few times a second, or some browsers refuse
    clearTimeout(linkTimer);
    linkTimer = setTimeout(() => history.replaceState(null, "", address(link)), 350);
  },
  async copy(link) {
    history.replaceState(null, "", address(link));
    try {
      await navigator.clipboard.writeText(location.href);
      say("The link is copied.");
    } catch {
      say("This browser will not copy it. The link is in the address bar.");
    }
  },
  progress(text) {
    try {
      localStorage.setItem(progressKey, text);
    } catch (error) {
      say(`Progress is not being saved: ${error.message}`);
    }
  },
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
  pick: () => element("picker").click(),
  say,
  ended(text) {
    worker.terminate();
    worker.onerror = null;
    element("status").textContent = text;
    element("cover").hidden = element("again").hidden = false;
    element("loading").hidden = true;
    element("again").focus();
  },
};
worker.onmessage = ({ data }) => told[data.kind](data.text, data.bytes);
worker.onerror = (error) => told.ended(`ogdlab could not run: ${error.message ?? "its files were not found"}`);

// The browser keeps its own shortcuts, and a clicker's F5 does not reload the page.
terminal.attachCustomKeyEventHandler((key) => !((key.ctrlKey && !key.altKey) || key.metaKey || /^F1[12]$/.test(key.key)));

for (const button of document.querySelectorAll("nav button")) {
  button.onmousedown = (press) => press.preventDefault(); // the terminal keeps the keyboard
  if (button.dataset.keys) button.onclick = () => send("keys", { text: button.dataset.keys });
}
element("type").onclick = () => {
  terminal.textarea.inputMode = terminal.textarea.inputMode === "none" ? "text" : "none";
  terminal.blur();
  terminal.focus();
};
element("open").onclick = told.pick;
element("copy").onclick = () => send("copy");
element("again").onclick = onhashchange = () => location.reload();
element("picker").onchange = ({ target }) => {
  send("files", { files: [...target.files] });
  target.value = "";
  terminal.focus();
};
ondragover = (drag) => drag.preventDefault();
ondrop = (drop) => {
  drop.preventDefault();
  send("files", { files: [...drop.dataTransfer.files] });
  terminal.focus();
};
onstorage = ({ key, newValue }) => key === progressKey && send("progress", { text: newValue ?? "" });
