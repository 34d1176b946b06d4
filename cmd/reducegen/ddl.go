package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/internal/schema"
	"github.com/reducegen/reducegen/sqlgen"
)

func (c *command) chooseDialect(name string) error {
	all := sqlgen.Dialects()
	i := slices.IndexFunc(all, func(d *sqlgen.Dialect) bool { return d.String() == name })
	if i < 0 {
		return fmt.Errorf("the dialects are %v", all)
	}
	c.ddl = all[i]
	return nil
}

// printDDL prints the statement that creates each table, or nothing if one of them cannot be.
func (c *command) printDDL(model *schema.Model) error {
	var statements []string
	for _, file := range model.Files {
		for _, t := range file.Types {
			if t.Table == nil {
				continue
			}
			if err := c.ddl.Validate(t.Table.SQL()); err != nil {
				return fmt.Errorf("%s: %w", t.Name, err)
			}
			statements = append(statements, c.ddl.Create(t.Table.SQL())+";\n")
		}
	}
	if statements == nil {
		return errors.New("no type has a //reducegen:table directive")
	}
	_, err := fmt.Fprint(c.stdout, strings.Join(statements, "\n"))
	return err
}
