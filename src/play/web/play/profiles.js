// Profiles, and the leaderboard.

/**
 * @import { Leaderboard, Level, Standing } from "../shared/api.js"
 * @import { Table } from "./table.js"
 */
import * as api from "../shared/api.js";
import { confirm, dialog } from "../shared/dialogs.js";
import { byId, make } from "../shared/dom.js";
import { complain, onClick, onSubmit } from "../shared/feedback.js";
import { capitalise, count } from "../shared/wording.js";

/** @type {Level[]} */
const LEVELS = ["easy", "normal", "expert"];

/** @param {Table} table */
export function setUpProfiles(table) {
  let signedIn = "";
  /** @param {Leaderboard} leaderboard */
  const show = (leaderboard) => {
    signedIn = leaderboard.signedIn ?? "";
    showLeaderboard(leaderboard);
  };
  const refresh = () => api.leaderboard().then(show, complain);
  /** @param {Leaderboard} leaderboard */
  const switchProfile = (leaderboard) => {
    show(leaderboard);
    dialog("profile").close();
    return table.refresh();
  };

  for (const id of ["show-profile", "keep-points"]) onClick(id, () => dialog("profile").showModal());
  onSubmit("sign-in-form", (name) => api.signIn(name).then(switchProfile));
  onClick("sign-out", () => api.signOut().then(switchProfile));
  onSubmit("rename-form", (name) => api.renameProfile(signedIn, name).then(switchProfile));
  onClick("delete-profile", async () => {
    const name = signedIn;
    const detail = "Its games and points go to the guest, and from there to whoever signs in next.";
    if (await confirm(`Delete ${name}?`, "Keep it", "Delete", detail)) await api.deleteProfile(name).then(switchProfile);
  });

  /** @type {unknown} */
  let counted;
  table.watch(() => {
    // Only the end of a game can change the score.
    if (table.game.result === counted) return;
    counted = table.game.result;
    refresh();
  });
  addEventListener("focus", refresh);
}

/** @param {Leaderboard} leaderboard */
function showLeaderboard({ signedIn, guestPoints, profiles }) {
  byId("profile-name").textContent = signedIn ?? "Sign in";
  byId("profile-title").textContent = signedIn ? "Switch profile" : "Sign in";
  byId("own-profile").hidden = !signedIn;
  byId("known-names").replaceChildren(...profiles.map(({ name }) => new Option(name)));
  byId("leaderboard").replaceChildren(...profiles.map((one) => row(one, one.name === signedIn)));
  byId("guest-points").textContent =
    guestPoints > 0 ? `You have won ${guestPoints} points as a guest. Sign in to keep them.` : "";
}

/**
 * @param {Standing} standing
 * @param {boolean} isSignedIn
 */
function row({ name, points, wins, best }, isSignedIn) {
  const tally = LEVELS.map((level) => `${wins[level]} ${capitalise(level)}`).join(" · ");
  const notes = best
    ? [`Wins: ${tally}`, `Best: beat ${capitalise(best.level)} in ${count(best.moves, "move")}`]
    : ["No wins yet"];
  return make(
    "li",
    { "aria-current": `${isSignedIn}` },
    make("bdi", {}, name),
    make("span", { class: "points" }, `${points} points`),
    ...notes.map((note) => make("span", { class: "note" }, note)),
  );
}
