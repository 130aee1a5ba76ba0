// The options for the next game, which this browser remembers.

/** @import { Color, Game, Level, Terms } from "../shared/api.js" */
import { byId, find, setText } from "../shared/dom.js";
import { recall, remember } from "../shared/preferences.js";

export const form = find("#options", HTMLFormElement);
const inputs = [...form.querySelectorAll("input")];
const radios = inputs.filter(({ type }) => type === "radio");
const numbers = inputs.filter(({ type }) => type === "number");
const double = find("[name=double]", HTMLInputElement, form);

/** @type {(name: string) => HTMLInputElement} */
const field = (name) => find(`[name=${name}]`, HTMLInputElement, form);

/** @type {(name: string) => number} */
const numberIn = (name) => (field(name).validity.valid && field(name).valueAsNumber) || 0;

export const isDouble = () => double.checked;

/** @param {unknown[]} values */
export function tick(values) {
  for (const radio of radios) if (values.includes(radio.value)) radio.checked = true;
}

export function recallOptions() {
  tick(recall("options")?.split(" ") ?? []);
  const training = new URLSearchParams(recall("training") ?? "");
  for (const input of numbers) input.value = training.get(input.name) ?? "";
  double.checked = training.has("double");
  showTraining();
}

/** @param {EventTarget | null} changed */
export function rememberOptions(changed) {
  if (changed instanceof HTMLInputElement && changed.name === "level") field("elo").value = "";
  showTraining();
  const training = [...numbers, ...(double.checked ? [double] : [])].filter(({ validity }) => validity.valid);
  remember("options", radios.filter(({ checked }) => checked).map(({ value }) => value).join(" "));
  remember("training", `${new URLSearchParams(training.map(({ name, value }) => [name, value]))}`);
}

/** @returns {Terms} */
export function chosenTerms() {
  const choices = new FormData(form);
  const [seconds, study] = ["minutes", "study"].map((name) => Math.round(numberIn(name) * 60));
  const clock = seconds ? { seconds, increment: numberIn("increment"), study } : null;
  if (choices.get("opponent") === "person") return { level: null, elo: null, color: null, clock };
  const elo = numberIn("elo") || null;
  const level = elo ? "rated" : /** @type {Level} */ (choices.get("level"));
  return { level, elo, color: /** @type {Color} */ (choices.get("color")), clock };
}

/** @type {(game: Game) => boolean} */
export const isAsChosen = ({ level, elo, color, clock }) =>
  JSON.stringify({ level, elo, color, clock: clock?.control ?? null }) === JSON.stringify(chosenTerms());

/** Says what is set even while the fields are folded away. */
function showTraining() {
  const { level, elo, clock } = chosenTerms();
  for (const name of ["increment", "study"]) field(name).disabled = !clock;
  field("elo").disabled = !level;
  const parts = [elo, clock && `${numberIn("minutes")}+${clock.increment}`, isDouble() && "Double"];
  setText(byId("training-summary"), parts.filter(Boolean).join(" · "));
  setText(byId("training-note"), level && (elo || isDouble()) ? "A game like this earns no points." : "");
  form.classList.toggle("rated", elo !== null);
}
