// Calls every operation through the generated Go client.
package openapi

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

func answer[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileHas(file *os.File, text string) bool {
	defer os.Remove(file.Name())
	bytes, err := io.ReadAll(file)
	return err == nil && strings.Contains(string(bytes), text)
}

func TestEveryOperation(t *testing.T) {
	expect := func(actual any, printed string) {
		t.Helper()
		if fmt.Sprint(actual) != printed {
			t.Errorf("got %v, not %s", actual, printed)
		}
	}
	settings := NewConfiguration()
	settings.Servers[0].URL = os.Getenv("URL")
	client, ctx := NewAPIClient(settings), context.Background()
	lists, boards, service := client.SolutionsAPI, client.PositionsAPI, client.ServiceAPI
	nauck := Position{Queens: [][]int32{{4, 1}, {3, 3}}}
	const completion, seed = "[4 0 7 3 1 6 2 5]", 1<<62 + 1

	expect(answer(lists.ListSolutions(ctx, 4).Execute()).Solutions[0], "[.Q.. ...Q Q... ..Q.]")
	expect(answer(lists.ListSolutions(ctx, 8).Sample(3).Seed(seed).Execute()).GetSeed() == seed, "true")
	expect(answer(lists.ListSolutionsPosition(ctx, 8).Position(nauck).Board("columns").Execute()).Solutions[0], completion)
	expect(answer(lists.CountSolutions(ctx, 8).Unique(true).Execute()).Count, "12")
	expect(answer(lists.CountSolutionsPosition(ctx, 8).Position(nauck).Execute()).Count, "2")

	expect(answer(boards.Solve(ctx, 3).Execute()).Columns == nil, "true")
	expect(answer(boards.SolvePosition(ctx, 8).Position(nauck).Execute()).Columns[4], "1")
	expect(answer(boards.Check(ctx, 4).Queens("0:0,1:1").Execute()).Conflicts[0].Reason, "diagonal")
	expect(answer(boards.CheckPosition(ctx, 8).Position(nauck).Execute()).QueenCount, "2")
	expect(answer(boards.Hints(ctx, 4).Execute()).Squares[0], "[0 1 1 0]")
	expect(answer(boards.HintsPosition(ctx, 8).Position(nauck).Execute()).Count, "2")
	expect(answer(boards.Advice(ctx, 4).Queens("0:0,1:1").Execute()).Reason, "conflict")
	expect(answer(boards.AdvicePosition(ctx, 8).Position(nauck).Execute()).Action, "place")
	expect(fileHas(answer(boards.Picture(ctx, 4).Execute()), "<svg"), "true")
	expect(fileHas(answer(boards.PicturePosition(ctx, 8).Position(nauck).Execute()), "2 queens"), "true")
	expect(answer(boards.Puzzle(ctx, 8).Execute()).Seed >= 0, "true")
	expect(len(answer(boards.Puzzles(ctx, 8).Limit(2).Offset(5).Execute()).Puzzles), "2")

	submissions := []Submission{{Id: 7, Puzzle: &nauck, Answer: completion}, {Answer: "No idea."}}
	verdicts := answer(boards.Grade(ctx, 8).Submission(submissions).Execute()).Verdicts
	expect([]any{verdicts[0].Id, verdicts[0].Correct, verdicts[1].GetReason()}, "[7 true unreadable]")

	steps := answer(client.TeachingAPI.Trace(ctx, 1).Execute()).Steps
	expect([]any{steps[0].Op, *steps[0].Row, steps[1].Op, steps[1].Columns}, "[place 0 solution [0]]")
	output := [][]string{{".Q..", "...Q", "Q...", "..Q."}, {"Q...", "Q...", "Q...", "Q..."}}
	expect(answer(client.TeachingAPI.Compare(ctx, 4).RequestBody(output).Execute()).Invalid[0].Index, "1")
	expect(answer(client.TeachingAPI.Repair(ctx, 2).Algorithm("annealing").Cooling(0.5).Execute()).GetStop(), "limit")
	expect(answer(client.TeachingAPI.RepairPosition(ctx, 8).Position(nauck).Execute()).Start[4], "1")

	expect(answer(service.Limits(ctx).Execute()).MaxN, "18")
	expect(answer(service.Health(ctx).Execute()).Status, "ok")
	expect(answer(service.Ready(ctx).Execute()).Status, "ready")
	expect(fileHas(answer(service.Metrics(ctx).Execute()), "nqueens_requests_total"), "true")
	expect(answer(service.OpenapiJson(ctx).Execute())["openapi"], "3.1.0")
	expect(fileHas(answer(service.OpenapiYaml(ctx).Execute()), "openapi:"), "true")

	_, _, refusal := lists.CountSolutions(ctx, 50).Execute()
	problem := refusal.(*GenericOpenAPIError).Model().(Problem)
	expect([]any{problem.Code, problem.GetMax()}, "[limit_exceeded 18]")
}
