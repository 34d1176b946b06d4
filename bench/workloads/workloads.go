// Package workloads holds the right answer to each benchmark as a DuckDB script, which is also the peer to time.
package workloads

import "embed"

//go:embed *.sql
var scripts embed.FS

// SQL returns the script of a job, such as "sales".
func SQL(job string) string {
	script, err := scripts.ReadFile(job + ".sql")
	if err != nil {
		panic(err)
	}
	return string(script)
}
