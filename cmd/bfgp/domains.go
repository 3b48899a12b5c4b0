package main

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"bfgp/domains"
)

func domainsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "domains",
		Short: "List the built-in domains",
		Example: `  bfgp domains
  bfgp domains --json`,
		Args: arguments,
		RunE: func(*cobra.Command, []string) error {
			if asJSON {
				return domainsJSON()
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tSIZE COUNTS\tTASK")
			for _, b := range domains.All() {
				fmt.Fprintf(table, "%s\t%s\t%s\n", b.Name, b.Unit, b.Summary)
			}
			return table.Flush()
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}

func domainsJSON() error {
	type entry struct {
		Name     string `json:"name"`
		Summary  string `json:"summary"`
		Unit     string `json:"unit"`
		MinSize  int    `json:"min_size"`
		MaxSize  int    `json:"max_size"`
		Training string `json:"training_sizes"`
		Testing  string `json:"testing_sizes"`
	}
	var all []entry
	for _, b := range domains.All() {
		training, testing := sizeList(b.Training), sizeList(b.Testing)
		all = append(all, entry{b.Name, b.Summary, b.Unit, b.MinSize, b.MaxSize, training.String(), testing.String()})
	}
	return printJSON(os.Stdout, map[string][]entry{"domains": all})
}
