package repair_test

import (
	"context"
	"fmt"
	"log"

	"bfgp/bfgp/repair"
	"bfgp/domains"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

func sortingExamples() []*pointers.Instance {
	sorting, _ := domains.Find("sorting")
	tasks, err := sorting.Tasks(sorting.Training, 1)
	if err != nil {
		log.Fatal(err)
	}
	examples, err := tasks.LoadAll(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	return examples
}

func ExampleListing() {
	examples := sortingExamples()
	p, err := ram.Parse(examples[0].Domain, "sort.prog", `
		0. for(ptr_object_0++,6)
		1. for(ptr_object_1++,5)
		2. cmp(vector(ptr_object_0),vector(ptr_object_1))
		3. if((zf=1)(cf=0),5)
		4. swap(ptr_object_0,ptr_object_1)
		5. endfor(ptr_object_1++,1)
		6. endfor(ptr_object_0++,0)
		7. end`)
	if err != nil {
		log.Fatal(err)
	}
	r, err := repair.Listing(context.Background(), p, examples, repair.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Stop, r.Edits)
	// Output: solved [replace 3. if((zf=1)(cf=0),5) -> 3. if((zf=0)(cf=0),5)]
}

func ExampleTree() {
	const sketch = `for i, j where ??:  # out of order
  swap(i,j)
`
	examples := sortingExamples()
	tree, err := pseudo.Parse(examples[0].Domain, "sort.pseudo", sketch)
	if err != nil {
		log.Fatal(err)
	}
	r, err := repair.Tree(context.Background(), tree, examples, repair.Options{HolesOnly: true})
	if err != nil {
		log.Fatal(err)
	}
	text, err := r.Rewrite(sketch)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// for i, j where vector(i) < vector(j):  # out of order
	//   swap(i,j)
}
