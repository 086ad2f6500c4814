/** Calls every operation through the generated TypeScript client. */

import { deepEqual, equal, match, ok } from "node:assert/strict";
import * as generated from "./index";

async function main(basePath: string) {
  const settings = new generated.Configuration({ basePath });
  const lists = new generated.SolutionsApi(settings);
  const boards = new generated.PositionsApi(settings);
  const teaching = new generated.TeachingApi(settings);
  const service = new generated.ServiceApi(settings);
  const nauck = { n: 8, position: { queens: [[4, 1], [3, 3]] } };
  const completion = [4, 0, 7, 3, 1, 6, 2, 5];
  const seed = 2 ** 52 + 1;

  deepEqual((await lists.listSolutions({ n: 4 })).solutions[0], [".Q..", "...Q", "Q...", "..Q."]);
  equal((await lists.listSolutions({ n: 8, sample: 3, seed, offset: 0 })).seed, seed);
  deepEqual((await lists.listSolutionsPosition({ ...nauck, board: "columns" })).solutions[0], completion);
  equal((await lists.countSolutions({ n: 8, unique: true })).count, 12);
  equal((await lists.countSolutionsPosition(nauck)).count, 2);

  equal((await boards.solve({ n: 3 })).columns, null);
  equal((await boards.solvePosition(nauck)).columns?.[4], 1);
  equal((await boards.check({ n: 4, queens: "0:0,1:1" })).conflicts[0].reason, "diagonal");
  ok((await boards.checkPosition({ n: 8, position: { columns: completion } })).solved);
  deepEqual((await boards.hints({ n: 4 })).squares[0], [0, 1, 1, 0]);
  equal((await boards.hintsPosition(nauck)).count, 2);
  equal((await boards.advice({ n: 4, queens: "0:0,1:1" })).reason, "conflict");
  equal((await boards.advicePosition(nauck)).action, "place");
  match(await (await boards.picture({ n: 4 })).text(), /<svg/);
  match(await (await boards.picturePosition(nauck)).text(), /2 queens/);
  equal((await boards.puzzle({ n: 8, seed })).seed, seed);
  equal((await boards.puzzles({ n: 8, limit: 2, offset: 5 })).puzzles.length, 2);

  const submission = [{ id: 7, puzzle: nauck.position, answer: `${completion}` }, { answer: "No idea." }];
  const { verdicts } = await boards.grade({ n: 8, submission });
  deepEqual(verdicts.map(({ id, correct, reason }) => [id, correct, reason]), [
    [7, true, null],
    [undefined, false, "unreadable"],
  ]);

  const { steps } = await teaching.trace({ n: 4 });
  deepEqual([steps[0].op, steps[0].row], ["place", 0]);
  deepEqual(steps.find((step) => step.op === "solution")?.columns, [1, 3, 0, 2]);
  const requestBody = [[".Q..", "...Q", "Q...", "..Q."], ["Q...", "Q...", "Q...", "Q..."]];
  equal((await teaching.compare({ n: 4, requestBody })).invalid[0].index, 1);
  equal((await teaching.repair({ n: 2, algorithm: "annealing", cooling: 0.5 })).stop, "limit");
  const near = { n: 4, position: { columns: [1, 3, 0, 0] } };
  equal((await teaching.repairPosition({ ...near, algorithm: "hill-climbing" })).steps[0].column, 2);

  equal((await service.limits()).maxN, 18);
  deepEqual([(await service.health()).status, (await service.ready()).status], ["ok", "ready"]);
  match(await (await service.metrics()).text(), /nqueens_requests_total/);
  ok("openapi" in (await service.openapiJson()));
  match(await (await service.openapiYaml()).text(), /^openapi:/);

  const refusal = await lists.countSolutions({ n: 50 }).catch((error) => error);
  const problem = generated.ProblemFromJSON(await refusal.response.json());
  deepEqual([problem.code, problem.max], ["limit_exceeded", 18]);
}

main(process.argv[2]);
