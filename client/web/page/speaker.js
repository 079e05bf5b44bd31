// Sound effects through WebAudio.

/** @type {AudioContext | undefined} */
let context;

// A browser lets sound start only inside a gesture.
for (const gesture of ["keydown", "mousedown", "touchend"]) {
  const wake = () => {
    context ??= new AudioContext();
    context.resume();
  };
  addEventListener(gesture, wake, { capture: true });
}

/**
 * @param {Float32Array} samples one channel
 * @param {number} sampleRate
 * @param {number} volume from 0 to 1
 */
export function play(samples, sampleRate, volume) {
  if (context?.state !== "running") return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
  source.start();
}
