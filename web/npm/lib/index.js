/**
 * @typedef {import("./game.js").Color} Color
 * @typedef {import("./game.js").Move} Move
 * @typedef {import("./game.js").Outcome} Outcome
 * @typedef {import("./game.js").Start} Start
 * @typedef {import("./answers.js").Briefing} Briefing
 * @typedef {import("./answers.js").Report} Report
 * @typedef {import("./answers.js").Review} Review
 * @typedef {import("./answers.js").Score} Score
 * @typedef {import("./engine.js").SearchOptions} SearchOptions
 * @typedef {import("./engine.js").StudyOptions} StudyOptions
 */

export { Engine } from "./engine.js";
export { Game } from "./game.js";
export * from "./positions.js";
