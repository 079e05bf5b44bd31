// Full screen, which a browser may lack, may refuse, and leaves by itself on Esc.

/** Whether the browser is still deciding on a request to enter or leave. */
let isSwitching = false;
/** What the game was last told. If it wants anything else, the player has asked for that. */
let reported = false;

/** An iPhone has no full screen for pages. */
export const hasFullscreen = () =>
  Boolean(document.fullscreenEnabled && document.documentElement.requestFullscreen);

/**
 * Enters or leaves if the player has asked to, and returns whether the page is in full screen or on its way there.
 * @param {boolean} wanted
 */
export function followFullscreen(wanted) {
  if (isSwitching) return reported;
  const isOn = Boolean(document.fullscreenElement);
  if (wanted !== reported && wanted !== isOn && hasFullscreen()) {
    isSwitching = true;
    const settle = () => {
      isSwitching = false;
    };
    (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).then(settle, settle);
  }
  reported = isSwitching ? wanted : isOn;
  return reported;
}
