package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/browser"
	"bfgp/validate"
)

// TestPage opens each report on a desktop and on a phone, in one browser.
func TestPage(t *testing.T) {
	chromium := browser.Start(t)
	for _, c := range []struct {
		name       string
		validation validation
		checks     []func(reader)
	}{
		{"solved", validation{program: deliver, tasks: gripper(1, 2, 3)}, []func(reader){nothingFails, longConditionsWrap}},
		{"max steps", validation{program: deliver, tasks: gripper(6), batch: budget(60)}, []func(reader){stepsEndWithTheBudget}},
		{"long search", validation{program: strings.Replace(deliver, "drop(ball, dest, hand)", "", 1), tasks: gripper(100)}, []func(reader){aSearchIsOneStop}},
		{"long run", validation{program: deliver, tasks: gripper(400), batch: budget(2000)}, []func(reader){theMiddleIsLeftOut}},
		{"stopped", stopped(), []func(reader){countsHaveAllRuns, anInterruptionIsNoFailure, missingNumbersSortLast}},
		{"shuffled listing", validation{program: shuttle, tasks: gripper(1, 2, 3, 4, 5, 6), batch: validate.Batch{Shuffle: true, Seed: 1}},
			[]func(reader){citedLinesAreShown, aListingIsShownAsItIs, shufflingIsLabelled}},
		{"procedures", example("hanoi", "for top where on(top, spare): shift(top, disc, below)", ""), []func(reader){citedLinesAreShown, aSkipInAProcedure}},
		{"make", example("porter", "recharge(dock)", "fail"), []func(reader){citedLinesAreShown, aFailedMake}},
		{"costs", tolls(t), []func(reader){costsHaveAColumn}},
		{"thousand", thousand(), []func(reader){theFailureComesFirst, textStaysText, namesStayWhole, failuresAreSearched, aPointLeadsToItsRow}},
	} {
		html := c.validation.page(t)
		for _, screen := range browser.Screens() {
			t.Run(c.name+"/"+screen.Name, func(t *testing.T) {
				r := reader{t, chromium.Open(t, screen, html)}
				for _, check := range c.checks {
					check(r)
				}
				r.holds(fmt.Sprint("document.documentElement.scrollWidth <= ", screen.Width))
			})
		}
	}
}

func budget(steps int64) validate.Batch {
	return validate.Batch{Options: validate.Options{MaxSteps: steps}}
}

type reader struct {
	t *testing.T
	*browser.Page
}

// sees checks the visible text of a selector against a pattern in which "…" stands for anything.
func (r reader) sees(selector, want string) {
	r.t.Helper()
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$"
	if got := r.Text(selector); !regexp.MustCompile(pattern).MatchString(got) {
		r.t.Errorf("%s:\n got %s\nwant %s", selector, got, want)
	}
}

func (r reader) holds(condition string) {
	r.t.Helper()
	if r.Eval(condition) != "true" {
		r.t.Errorf("false: %s", condition)
	}
}

// inView checks that the start of an element is on the screen, and that nothing hides it.
func (r reader) inView(selector string) {
	r.t.Helper()
	r.holds(fmt.Sprintf(`((e, r = e.getBoundingClientRect()) => e.contains(document.elementFromPoint(r.x + 9, r.y + 9)))($(%q))`, selector))
}

const (
	counts      = "#code td:nth-child(2)"
	currentLine = "#code .current td:first-child"
)

func nothingFails(r reader) {
	r.sees("#summary", "solved 3 of 3")
	r.sees("#failure, #stepper, #stopped, #all-failures, #by-cost", "")
	r.sees(counts, "|…||6|6|6|6||3|0") // the program leaves by its "stop"
}

func longConditionsWrap(r reader) {
	r.holds(`$("#listing").scrollWidth <= $("#listing").clientWidth`)
	r.holds(`$("#code tbody").rows[1].offsetHeight > 1.5 * $("#code tbody").rows[0].offsetHeight`)
}

func stepsEndWithTheBudget(r reader) {
	r.sees("#foresees", "The lines still running are those that a larger budget…")
	r.Click("#to-fault")
	r.sees("#now", "Stopped on line …, step 60 of 60, …still running after 60 steps…")
	r.holds(`$("#line-forward").disabled && $("#action-forward").disabled && $("#position").value === $("#position").max`)
}

func aSearchIsOneStop(r reader) {
	r.Find("#now")
	r.sees(currentLine, "2|3")
	r.sees("#now", "Line 2, …ball=b0…")
	r.Click("#line-forward")
	r.sees(currentLine, "4")
	for _, action := range []string{"(pick b0 rooma left)", "(move rooma roomb)", "(move roomb rooma)"} {
		r.Click("#action-forward")
		r.sees("#now", "…applied "+action+"…")
	}
	r.Click("#action-back")
	r.sees("#now", "Line 6, …plan length 2 applied (move rooma roomb)…")
	r.Click("#line-back")
	r.sees(currentLine, "5")
	for _, part := range []string{"#line-back", "#code .current", "#now"} {
		r.inView(part)
	}
	r.Click("#to-fault")
	r.sees("#now", "Stopped on line 9, …plan length 5 The failure: ended without (at b0 roomb)…")
	r.Click("#to-start")
	r.sees(currentLine, "2|3")
}

func theMiddleIsLeftOut(r reader) {
	r.Eval(`($("#position").value = 499, $("#position").dispatchEvent(new Event("input")))`)
	r.Click("#line-forward")
	r.sees("#now .notice", "Left out before this: … steps.")
	r.Click("#to-fault")
	r.sees("#now", "Stopped on line …, step 2,000 of 2,000, …")
}

func countsHaveAllRuns(r reader) {
	r.sees("#counted", "Runs are summed over 3 problems…")
	// Each solved problem reached the "stop", and each step of the interrupted one is there too.
	r.sees("#code tbody tr:nth-child(9) td:nth-child(2)", "2")
	r.holds(`data.code[4].runs > 302 && data.code[4].runs < 50302`)
}

func anInterruptionIsNoFailure(r reader) {
	r.sees("#summary", "solved 2 of 5, 1 unreadable, 1 interrupted, 1 not run")
	r.sees("#stopped", "The validation ended early: stopped at the time limit.…")
	r.sees("#failure", "")
	r.sees("#results .bad", "unreadable")
	r.sees("#failure-count", "1")
	r.holds(`$("#steps path.bad").getAttribute("d") === ""`)
}

func missingNumbersSortLast(r reader) {
	r.sees("#results tbody tr:last-child", "gripper-4 not run")
	r.Click("#by-steps")
	r.sees("#results .file", "gripper-2|gripper-300|torn|gripper-50000|gripper-4")
	r.Click("#by-steps")
	r.sees("#results .file", "gripper-300|gripper-2|torn|gripper-50000|gripper-4")
	r.Click("#by-objects")
	r.sees("#results .file", "gripper-2|gripper-300|gripper-50000|torn|gripper-4")
}

func citedLinesAreShown(r reader) {
	numbers, texts := strings.Split(r.Text("#code td:first-child"), "|"), strings.Split(r.Text("#code td:last-child"), "|")
	cited := regexp.MustCompile("line ([0-9]+) `([^`]*)`").FindAllStringSubmatch(r.Text("#failure"), -1)
	if len(cited) < 2 {
		r.t.Errorf("the failure cites only %q", cited)
	}
	for _, line := range cited {
		if row := slices.Index(numbers, line[1]); row < 0 || !strings.HasPrefix(texts[row], line[2]) {
			r.t.Errorf("the page does not show %s", line[0])
		}
	}
}

func aListingIsShownAsItIs(r reader) {
	r.sees("#code td:first-child", "0|1|2|3|4|5|6|7")
	r.holds(`[...document.querySelectorAll("#code .text")].every((line) => line.offsetHeight < 45)`) // at most two lines each
	r.sees(counts, "6|21|21|21|21|21|21|6")                                                          // one run a problem, shuffled or not
	r.Click("#pseudo summary")
	r.sees("#pseudo", "The listing as pseudo-code var …")
}

func shufflingIsLabelled(r reader) {
	r.sees("#failure h2", "Smallest failure: gripper-…, shuffled")
	r.sees("#shuffled", "The program solves this problem as it is written.…--seed 1.")
	r.sees("#results .bad", "incorrect, shuffled…")
	r.Click("#to-fault") // which only the shuffled run has
	r.sees("#now", "Line 1, step 2 of …skipped (pick b… roomb …")
}

func aSkipInAProcedure(r reader) {
	r.sees("#code tbody tr:nth-child(5)", "5 10 to shift(disc, onto, spare):")
	r.Click("#show-fault")
	r.sees("#now", "Line 8, …skipped (move d3 left right): the precondition (clear right) is false…called from line 2 disc=d3 …")
	r.sees("#code .waiting td:first-child", "2")
	r.inView("#code .current")
}

func aFailedMake(r reader) {
	r.Click("#show-fault")
	r.sees("#code .current td:last-child", "fail")
	r.sees("#now", "…could not make (at vault), which needs (safe lobby)…called from line 9 …called from line 2 parcel=gold…")
	r.inView("#code .current")
}

func costsHaveAColumn(r reader) {
	r.sees("#results td[data-label=cost]", "1,234.0625")
}

func theFailureComesFirst(r reader) {
	r.sees("h2", "Smallest failure: benchmarks/gripper/testing/medium/problem0002.pddl|Program…|Problems")
	r.sees("#reason", "ended without (at b1 roomb); skipped (pick b1 rooma left)…")
	r.inView("#reason")
}

func textStaysText(r reader) {
	r.sees("h1", hostile)
	r.sees("#results tbody tr:first-child .file", hostile)
	r.sees("#code tbody tr:first-child .text", "# "+hostile)
	r.holds(fmt.Sprintf("document.images.length === 0 && document.title === %q", hostile))
}

// namesStayWhole checks that a path breaks only after a slash.
func namesStayWhole(r reader) {
	r.holds(`[...document.querySelectorAll("#results .file")].slice(1).every((cell) => [...cell.childNodes].every((part) => {
		const range = new Range();
		range.selectNodeContents(part);
		return range.getClientRects().length <= 1 && cell.childNodes.length > 1;
	}))`)
}

func failuresAreSearched(r reader) {
	r.sees("#shown", "1 to 100 of 1,000")
	r.Click("#all-failures")
	r.sees("#shown", "1 to 100 of 950")
	r.inView("#failures")
	r.Click("#next")
	r.sees("#shown", "101 to 200 of 950")
	r.Type("#filter", "PROBLEM002") // of 20 to 29, the problem 21 is solved
	r.sees("#shown", "1 to 9 of 9")
	r.Click("#failures")
	r.sees("#shown", "1 to 10 of 10")
}

// aPointLeadsToItsRow chooses the largest problem, whose row is on the last page and hidden by a search.
func aPointLeadsToItsRow(r reader) {
	const name = "benchmarks/gripper/testing/medium/problem1000.pddl"
	r.Type("#filter", "no such name")
	r.sees("#shown", "none")
	corner, _ := r.Find("#steps")
	var dot browser.Point
	testkit.Must(fmt.Sscanf(r.Eval(`$("#steps path.bad").getAttribute("d").split("M").pop()`), "%f %fh0", &dot.X, &dot.Y))
	dot.X, dot.Y = corner.X+dot.X+3, corner.Y+dot.Y+3
	if r.Touch {
		r.Tap(dot)
	} else {
		r.Hover(dot)
	}
	r.sees("#steps + .point", name+": incorrect, 44 objects, … steps")
	if r.Touch {
		r.Click("#steps + .point a")
	} else {
		r.ClickAt(dot)
	}
	r.sees("#results .chosen .file", name)
	r.sees("#shown", "901 to 1,000 of 1,000")
	r.inView("#results .chosen")
}
