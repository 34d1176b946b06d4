// Package hadoop exchanges data with Hadoop: it reads and writes SequenceFiles
// of Writables, byte for byte as Java does.
//
//	counts := hadoop.Input(hadoop.Text, hadoop.Long, "counts/part-*")
//	_, err := reduce.Run(ctx, counts, hadoop.Output(hadoop.Text, hadoop.Long, "out",
//		hadoop.CompressBlocks(hadoop.Snappy), hadoop.HashPartition(8)))
//
// It owns the standard Writables and how a job meets the format. It needs no
// JVM, and knows nothing of HDFS or of how a job is run.
package hadoop
