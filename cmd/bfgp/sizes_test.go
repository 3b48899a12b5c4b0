package main

import "testing"

func TestSizes(t *testing.T) {
	for text, want := range map[string]string{
		"12..1011":               "12..1011",
		"5, 1,5":                 "1,5",
		"1,10..55:10":            "1,10..50:10",
		"1..3,4":                 "1..4",
		"9..1":                   "",
		"1..":                    "",
		"1..5:0":                 "",
		"ten":                    "",
		"0..9223372036854775807": "",
	} {
		var sizes sizeList
		if err := sizes.Set(text); sizes.String() != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %v, %v", text, sizes, err)
		}
	}
}
