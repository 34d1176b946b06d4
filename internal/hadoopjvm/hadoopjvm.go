// Package hadoopjvm finds real Hadoop for tests and benchmarks, among the jars
// that come with Spark. Nothing that users run depends on it.
package hadoopjvm

import (
	"errors"
	"fmt"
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
	home, err := SparkHome()
	if err != nil {
		return "", err
	}
	var found []string
	for _, jar := range jars {
		paths, _ := filepath.Glob(filepath.Join(home, "jars", jar+"-[0-9]*.jar"))
		if len(paths) == 0 {
			return "", fmt.Errorf("the Spark in %s has no %s", home, jar)
		}
		found = append(found, paths[0])
	}
	return strings.Join(found, string(os.PathListSeparator)), nil
}

// SparkHome returns the directory that holds Spark's bin, jars and python.
func SparkHome() (string, error) {
	for _, home := range sparkHomes() {
		if paths, _ := filepath.Glob(filepath.Join(home, "jars")); len(paths) > 0 {
			return filepath.Dir(paths[0]), nil
		}
	}
	return "", errors.New("no Spark: put pyspark or spark-submit on PATH, or set SPARK_HOME")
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
