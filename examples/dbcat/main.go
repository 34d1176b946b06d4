// Dbcat prints the rows of a SQLite table, for a machine that has no sqlite3.
//
//	dbcat FILE TABLE
package main

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"

	_ "modernc.org/sqlite"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Print("usage: dbcat FILE TABLE")
		os.Exit(2)
	}
	if err := show(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func show(file, table string) error {
	if _, err := os.Stat(file); err != nil { // opening would create it
		return err
	}
	db, err := sql.Open("sqlite", file)
	if err != nil {
		return err
	}
	defer db.Close()
	rows, err := db.Query(`SELECT * FROM "` + strings.ReplaceAll(table, `"`, `""`) + `"`)
	if err != nil {
		return err
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return err
	}

	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	printRow := func(cells []string) {
		for i, cell := range cells {
			quoted := fmt.Sprintf("%q", cell) // so that no cell can steer the terminal
			cells[i] = quoted[1 : len(quoted)-1]
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	printRow(names)
	values, targets := make([]sql.NullString, len(names)), make([]any, len(names))
	for i := range targets {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, value := range values {
			names[i] = value.String
		}
		printRow(names)
	}
	return errors.Join(rows.Err(), w.Flush())
}
