"""Calls every operation through the generated Python client."""

import sys

import openapi_client as generated

client = generated.ApiClient(generated.Configuration(host=sys.argv[1]))
lists, boards = generated.SolutionsApi(client), generated.PositionsApi(client)
teaching, service = generated.TeachingApi(client), generated.ServiceApi(client)
nauck = generated.Position(queens=[[4, 1], [3, 3]])
completion = [4, 0, 7, 3, 1, 6, 2, 5]
seed = 2**62 + 1

assert lists.list_solutions(4).solutions[0] == [".Q..", "...Q", "Q...", "..Q."]
assert lists.list_solutions(8, sample=3, seed=seed, offset=0).seed == seed
assert lists.list_solutions_position(8, nauck, board="columns").solutions[0] == completion
assert lists.count_solutions(8, unique=True).count == 12
assert lists.count_solutions_position(8, nauck).count == 2

assert boards.solve(3).columns is None
assert boards.solve_position(8, nauck).columns[4] == 1
assert boards.check(4, queens="0:0,1:1").conflicts[0].reason == "diagonal"
assert boards.check_position(4, generated.Position(columns=[1, None, None, 2])).queen_count == 2
assert boards.hints(4).squares[0] == [0, 1, 1, 0]
assert boards.hints_position(8, nauck).count == 2
assert boards.advice(4, queens="0:0,1:1").reason == "conflict"
assert boards.advice_position(8, nauck).action == "place"
assert b"<svg" in boards.picture(4)
assert b"2 queens" in boards.picture_position(8, nauck)
assert boards.puzzle(8, seed=seed).seed == seed
assert len(boards.puzzles(8, limit=2, offset=5).puzzles) == 2

right = generated.Submission(id=7, puzzle=nauck, answer=str(completion))
verdicts = boards.grade(8, [right, generated.Submission(answer="No idea.")]).verdicts
assert [(it.id, it.correct, it.reason) for it in verdicts] == [
    (7, True, None),
    (None, False, "unreadable"),
]

steps = teaching.trace(4).steps
assert (steps[0].op, steps[0].row) == ("place", 0)
assert [step.columns for step in steps if step.op == "solution"] == [[1, 3, 0, 2], [2, 0, 3, 1]]
assert teaching.compare(4, [[".Q..", "...Q", "Q...", "..Q."], ["Q..."] * 4]).invalid[0].index == 1
stuck = teaching.repair(3, algorithm="hill-climbing", restarts=1, seed=seed)
assert stuck.stop is not None and "restart" in [step.op for step in stuck.steps]
near = generated.Position(columns=[1, 3, 0, 0])
assert teaching.repair_position(4, near, algorithm="hill-climbing").runs.mean_moves_solved == 1

assert service.limits().max_n == 18
assert (service.health().status, service.ready().status) == ("ok", "ready")
assert b"nqueens_requests_total" in service.metrics()
assert service.openapi_json()["openapi"] == "3.1.0"
assert service.openapi_yaml().startswith(b"openapi:")

try:
    lists.count_solutions(50)
    raise AssertionError("n = 50 was counted")
except generated.ApiException as refusal:
    assert (refusal.data.code, refusal.data.max) == ("limit_exceeded", 18)
