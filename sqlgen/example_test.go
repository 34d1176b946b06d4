package sqlgen_test

import (
	"fmt"

	"github.com/reducegen/reducegen/sqlgen"
)

func Example() {
	words := sqlgen.Table{
		Name:    "words",
		Columns: []sqlgen.Column{{Name: "word", Kind: sqlgen.String}, {Name: "count", Kind: sqlgen.Int64}},
		Key:     []string{"word"},
	}
	fmt.Println(sqlgen.Postgres.Create(words))
	fmt.Println(sqlgen.MySQL.Insert(words, 2))
	// Output:
	// CREATE TABLE "words" (
	//   "word" text COLLATE "C" NOT NULL,
	//   "count" bigint NOT NULL,
	//   PRIMARY KEY ("word")
	// )
	// INSERT INTO `words` (`word`, `count`) VALUES (?, ?), (?, ?)
}
