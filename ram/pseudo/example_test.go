package pseudo_test

import (
	"fmt"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

func ferry() *pointers.Domain {
	return testkit.Must(translator.ParseDomain("ferry", `(define (domain ferry) (:types car port)
	(:predicates (at ?c - car ?p - port) (at-ferry ?p - port) (on ?c - car))
	(:action sail :parameters (?from ?to - port) :precondition (at-ferry ?from) :effect (and (not (at-ferry ?from)) (at-ferry ?to)))
	(:action board :parameters (?c - car ?p - port) :precondition (and (at ?c ?p) (at-ferry ?p)) :effect (and (not (at ?c ?p)) (on ?c)))
	(:action debark :parameters (?c - car ?p - port) :precondition (and (on ?c) (at-ferry ?p)) :effect (and (not (on ?c)) (at ?c ?p))))`))
}

func ExampleParse() {
	tree, _ := pseudo.Parse(ferry(), "ferry.pseudo", `
for car, dest where goal at(car, dest) and not at(car, dest):
    find src where at(car, src)
    travel at-ferry to src
    board(car, src)
    travel at-ferry to dest
    debark(car, dest)
`)
	fmt.Println(tree.Vars[2].Name, "is a", tree.Domain.Types[tree.Vars[2].Type].Name)

	_, err := pseudo.Parse(ferry(), "typo.pseudo", "for car, src where at(car, src):\n    bord(car, src)")
	fmt.Println(err)
	// Output:
	// src is a port
	// typo.pseudo:2:5: unknown action "bord"; did you mean "board"?
}

func ExampleTree_Lower() {
	tree, _ := pseudo.Parse(ferry(), "unload.pseudo", "for car, port where on(car): debark(car, port)")
	program, _ := tree.Lower()
	fmt.Print(program)
	// Output:
	// 0. for(ptr_car_0++,8)
	// 1. test(on(ptr_car_0))
	// 2. if((zf=0)(cf=1),8)
	// 3. for(ptr_port_0++,7)
	// 4. debark(ptr_car_0,ptr_port_0)
	// 5. test(on(ptr_car_0))
	// 6. if((zf=0)(cf=1),8)
	// 7. endfor(ptr_port_0++,3)
	// 8. endfor(ptr_car_0++,0)
	// 9. end
}

func ExampleRecover() {
	program, _, _ := pseudo.Load(ferry(), "load.prog", `
0. test(on(ptr_car_0))
1. goto(3,!((zf=1)(cf=0)))
2. board(ptr_car_0,ptr_port_0)
3. inc(ptr_car_0)
4. goto(0,!((zf=1)(cf=0)))
5. end`)
	fmt.Print(pseudo.Recover(program))
	// Output:
	// var port = first port
	// for car where not on(car):
	//     board(car, port)
}

func ExampleLoad() {
	for _, text := range []string{"0. inc(ptr_car_0)\n1. end", "var car = first car\nnext car"} {
		program, tree, _ := pseudo.Load(ferry(), "program", text)
		fmt.Println(len(program.Lines), "lines; pseudo-code:", tree != nil)
	}
	// Output:
	// 2 lines; pseudo-code: false
	// 2 lines; pseudo-code: true
}
