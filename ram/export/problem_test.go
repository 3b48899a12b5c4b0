package export_test

import (
	"strings"
)

const lampsProblem = `(define (problem hall) (:domain lamps)
  (:objects Desk Café Porch - lamp dimmer - switch)
  (:init (broken porch) (wired mains desk) (= (total) 0) (= (watts desk) 40) (= (watts café) 60))
  (:goal (and (lit desk) (lit café))))`

func edited(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(lampsProblem)
}

func withGoal(goal string) string { return edited("(lit café)", goal) }

// spellings are problems of tanksDomain that random ones seldom resemble: some to
// be read, and some to be refused, each with the cause that a planner must name.
func spellings() (readable []string, refused map[string]string) {
	readable = []string{
		lampsProblem,
		"\ufeff" + edited("\n", "\r\n"),
		edited("\n", " ; (\xff \" comment\r"),
		edited(" ", "\t") + "; no newline",
		edited("define", "DEFINE", ":init", ":INIT", "lit desk", "LIT DESK", "lamp ", "Lamp ", "and", "And"),
		edited("Desk", "D\xe9sk", "desk", "d\xe9sk"),
		edited("- lamp", "-lamp", "- switch", "- (either switch) mains - switch desk - device untyped"),
		edited("(:objects", "(:objects porch - device", "(broken porch)", "(and (broken porch) (not (broken desk)) (broken porch))"),
		edited("(:domain lamps)", "(:goal (lit desk)) (:requirements :adl) (:domain other)", "(:goal (and (lit desk) (lit café)))", ""),
		edited("40", "40.0", "60", "6e1", "(= (total) 0)", "(= total +0) (= (total) 0)"),
		edited("40", "9223372036854775807"),
		edited("(= (watts café) 60)", ""),
		edited("(= (total) 0)", "(= (total) 0) (= (spilt) 0) (= (total-cost) 0) (= (dropped) 2.5)"),
		edited("(and (lit desk) (lit café))", "()"),
	}
	for _, goal := range []string{
		"(lit porch)", "(lit café)", "(or (lit café))", "(or)", "(not (or (not (lit café)) (lit porch)))", "(not (lit desk))",
		"(not (imply (lit café) (lit porch)))", "(imply (lit desk) (lit porch))", "(not (and (lit desk) (lit porch)))",
		"(forall (?l - lamp) (imply (wired mains?l) (lit ?l)))", "(forall (?l - lamp) (lit ?l))",
		"(exists (?x - (either lamp switch)) (and (exists (?x - lamp) (lit ?x)) (= ?x dimmer)))",
		"(not (exists (?s - switch ?l - lamp) (and (wired ?s ?l) (not (lit ?l)))))", "(= desk porch)", "(not (= desk mains))",
		"(= (total) 40)", "(= total 41)", "(>= (total) (+ 10 (* 2 5 3)))", "(> (total) 40)", "(< (- (total)) (- 2 41))",
		"(not (<= (total) 39))", "(not (= (watts porch) 1))",
	} {
		readable = append(readable, withGoal(goal))
	}
	refused = map[string]string{
		"":                                     "expected a PDDL problem",
		tanksDomain:                            "no section domain",
		lampsProblem[:100]:                     "never closed",
		lampsProblem + ")":                     "closes nothing",
		strings.Repeat("(", 100_000):           "too deeply",
		withGoal("(lit attic)"):                "unknown object attic",
		edited("(total)", "(totl)"):            "unknown function totl",
		withGoal("(lit ?l)"):                   "unknown object ?l",
		withGoal("(shines desk)"):              "unknown predicate shines",
		withGoal("(lit desk porch)"):           "wrong number of arguments",
		withGoal("(not)"):                      "wrong number of arguments",
		withGoal("(lit dimmer)"):               "wrong type",
		withGoal("(watts desk)"):               "is not a predicate",
		edited("- switch", "- knob"):           "unknown type knob",
		edited("- switch", "-"):                "expected a name",
		edited("dimmer", "desk"):               "two types",
		edited("40", "4e-401"):                 "fit in 64 bits",
		edited("40", "1e30"):                   "fit in 64 bits",
		edited("watts café", "watts desk"):     "two initial values",
		edited(":goal", ":constraints"):        "no section :constraints",
		edited("(:goal (and", "(:init (and"):   "twice",
		edited("(:goal (and", "(:length (and"): "one :goal",
	}
	return readable, refused
}
