import assert from "node:assert/strict";
import { test } from "node:test";

import { NATIVE, positions, run } from "./installed.js";

const native = (...args) => JSON.parse(run(NATIVE, ["position", "--json", ...args]));

test("all positions are the native program's, frozen and cached", () => {
  assert.deepEqual(positions.allPositions(), native("--all"));
  assert.equal(positions.allPositions(), positions.allPositions());
  assert.ok(Object.isFrozen(positions.allPositions()) && Object.isFrozen(positions.positionFromId(7)));
});

test("the daily position is the native program's, on the UTC day", () => {
  for (const day of ["1969-12-31", "1970-01-01", "2028-02-29"]) {
    assert.deepEqual(positions.dailyPosition(day), native("--date", day));
    assert.equal(positions.dailyPosition(new Date(`${day}T23:59:59Z`)), positions.dailyPosition(day));
  }
});

test("a back rank is taken in either case, or as letters", () => {
  for (const input of ["RNBQKBNR", "rnbqkbnr", [..."RnBqKbNr"]]) {
    assert.equal(positions.idFromBackRank(input), positions.STANDARD_POSITION_ID);
    assert.match(positions.fenFromBackRank(input), / KQkq /);
    assert.match(positions.shredderFenFromBackRank(input), / HAha /);
  }
  assert.deepEqual([0, 0.99999].map((draw) => positions.randomPosition(() => draw).id), [0, 959]);
});

test("bad input throws a RangeError", () => {
  for (const id of [-1, 960, 1.5, NaN, "5", null]) assert.throws(() => positions.positionFromId(id), RangeError);
  for (const draw of [1, -0.1, NaN]) assert.throws(() => positions.randomPosition(() => draw), RangeError);
  for (const day of ["2027-02-29", "1/2/2027", new Date(NaN), 5]) assert.throws(() => positions.dailyPosition(day), RangeError);
  for (const input of ["KRRBBNNQ", "RNBQKBN", "", null, 5, ["RN", ..."BQKBNR"]]) {
    assert.equal(positions.isValidBackRank(input), false);
    assert.throws(() => positions.idFromBackRank(input), RangeError);
  }
});
