// Package hadoopjvm finds real Hadoop for tests and benchmarks, among the jars
// that come with Spark. Nothing that users run depends on it.
package hadoopjvm

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var jars = []string{"hadoop-client-api", "hadoop-client-runtime", "slf4j-api", "jcl-over-slf4j", "snappy-java", "lz4-java"}

// Classpath returns Hadoop's jars, joined for java -cp. It fails if they or a JDK are not installed.
func Classpath() (string, error) {
	if _, err := exec.LookPath("javac"); err != nil {
		return "", err
	}
	for _, home := range sparkHomes() {
		var found []string
		for _, jar := range jars {
			if paths, _ := filepath.Glob(filepath.Join(home, "jars", jar+"-[0-9]*.jar")); len(paths) > 0 {
				found = append(found, paths[0])
			}
		}
		if len(found) == len(jars) {
			return strings.Join(found, string(os.PathListSeparator)), nil
		}
	}
	return "", errors.New("no Hadoop jars: put pyspark or spark-submit on PATH, or set SPARK_HOME")
}

// sparkHomes lists patterns for where Spark may be: as unpacked, or as pip and conda install it.
func sparkHomes() (homes []string) {
	if home := os.Getenv("SPARK_HOME"); home != "" {
		homes = append(homes, home)
	}
	for _, program := range []string{"spark-submit", "pyspark"} {
		path, err := exec.LookPath(program)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err == nil {
			prefix := filepath.Dir(filepath.Dir(path))
			homes = append(homes, prefix, filepath.Join(prefix, "lib", "python*", "site-packages", "pyspark"))
		}
	}
	return homes
}
