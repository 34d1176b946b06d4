package spark_test

import (
	"context"
	"fmt"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark"
	"github.com/reducegen/reducegen/runtime/spark/internal/fixture"
)

// What cannot work on a cluster, here standard input, is refused before Spark starts.
func ExampleMaster() {
	onSpark := spark.Master("spark://master:7077",
		spark.Partitions(400),
		spark.Args("--executor-memory", "2g", "--total-executor-cores", "100"))

	sorted := reduce.Sort(input.CSV(fixture.RowRecord, "-"), fixture.RowByName)
	_, err := reduce.Run(context.Background(), sorted, output.Text(fixture.RowRecord, "/shared/sorted"), onSpark)
	fmt.Println(err)
	// Output: standard input can be read only by this process, and so not from a cluster; put its records in files that all nodes share
}
