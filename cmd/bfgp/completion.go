package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bfgp/domains"
)

// flagChoices lists the values of the flags that take one of a few words.
var flagChoices = [...][2]string{
	{"method", "auto search compose sketch"},
	{"dialect", "goto structured"},
	{"solver", "program planner guided"},
	{"to", "pseudo listing dot python go cpp"},
	{"strategy", "direct coverage sample"},
	{"search", "hc gbfs astar wastar dfs"},
}

// complete teaches a command's shell completion those words, and the built-in domains.
func complete(cmd *cobra.Command) {
	for _, choice := range flagChoices {
		if cmd.Flags().Lookup(choice[0]) != nil {
			// It fails only for a flag that is missing or already has its words.
			_ = cmd.RegisterFlagCompletionFunc(choice[0], cobra.FixedCompletions(strings.Fields(choice[1]), cobra.ShellCompDirectiveNoFileComp))
		}
	}
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
		words := strings.Fields(cmd.Use)[1:]
		// Shells offer files only when there are no words, so a bare Tab gets none.
		if len(args) < len(words) && slices.Contains([]string{"TASKS", "DOMAIN", "NAME"}, words[len(args)]) && (typed != "" || words[len(args)] == "NAME") {
			for _, b := range domains.All() {
				if strings.HasPrefix(b.Name, typed) {
					names = append(names, cobra.CompletionWithDesc(b.Name, b.Summary))
				}
			}
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	for _, sub := range cmd.Commands() {
		complete(sub)
	}
}
