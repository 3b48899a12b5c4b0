package export

import (
	"strings"

	"bfgp/pointers"
)

// This file defines the code that the emitter builds: only what all three
// languages have. In particular it has no goto, and only in Go may a jump leave
// several loops.

// kind is the type of a variable or a result, as Go and C++ name it.
type kind string

const (
	object  kind = "Object"
	boolean kind = "bool"
	number  kind = "Number"
	counter kind = "int"
	objects kind = "Args"
	nearest kind = "Nearest"
	throng  kind = "Crowd"
)

type variable struct {
	name string
	kind kind
	term pointers.Term // noTerm for the emitter's own variables
	read bool          // Go refuses a variable that nothing reads
	// pointer marks the variable of a Declare, which a For may move.
	pointer bool
	// vacant marks a variable that is NONE when its type is empty.
	vacant bool
}

const noTerm pointers.Term = -1

// use returns the name, for code that reads the variable.
func (v *variable) use() string {
	v.read = true
	return v.name
}

type function struct {
	comments []string // the author's
	doc      string
	name     string
	params   []*variable
	results  []kind
	body     []*stmt
}

type stmtOp uint8

const (
	callStmt    stmtOp = iota // text
	jumpStmt                  // text: break, continue or return
	commentStmt               // text
	declareStmt               // vars take text
	assignStmt                // vars[0] takes text
	ifStmt                    // init if any, then test, body, otherwise
	whileStmt                 // test, body
	eachStmt                  // a new vars[0] takes each object of text; body
	sweepStmt                 // the same for a variable that outlives the loop
	frameStmt                 // body, with results, as one call of a procedure
)

type stmt struct {
	op              stmtOp
	text            string
	label           string // of a loop
	vars            []*variable
	results         []kind
	init            *stmt
	test            expr
	body, otherwise []*stmt
}

type exprOp uint8

const (
	allOf    exprOp = iota // subs; the zero expr is true
	anyOf                  // subs
	isTrue                 // text
	isFalse                // text
	relation               // text rel right
)

// expr is a condition without side effects.
type expr struct {
	op          exprOp
	text, right string
	rel         pointers.Relation
	subs        []expr
}

const always = pointers.Less | pointers.Equal | pointers.Greater

func truth(text string) expr { return expr{op: isTrue, text: text} }

func compare(left string, rel pointers.Relation, right string) expr {
	return expr{op: relation, text: left, rel: rel, right: right}
}

// join flattens its parts, and drops those that repeat a plain test.
func join(op exprOp, parts ...expr) expr {
	joined, seen := expr{op: op}, map[string]bool{}
	for _, part := range parts {
		subs := []expr{part}
		if part.op == op {
			subs = part.subs
		}
		for _, sub := range subs {
			if sub.op == isTrue {
				if seen[sub.text] {
					continue
				}
				seen[sub.text] = true
			}
			joined.subs = append(joined.subs, sub)
		}
	}
	if len(joined.subs) == 1 {
		return joined.subs[0]
	}
	return joined
}

func (x expr) trivial() bool { return x.op == allOf && len(x.subs) == 0 }

func (x expr) negated() expr {
	switch x.op {
	case relation:
		x.rel ^= always
	case isTrue, isFalse:
		x.op = isTrue + isFalse - x.op
	default:
		x = expr{op: allOf + anyOf - x.op, subs: each(x.subs, expr.negated)}
	}
	return x
}

func call(name string, args ...string) string { return name + "(" + commas(args) + ")" }

func commas(items []string) string { return strings.Join(items, ", ") }

func each[T, U any](items []T, change func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = change(item)
	}
	return out
}
