package harness

import (
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"
)

// TakeResult returns a digest of a file, or of the parts in a directory, and removes it.
func TakeResult(path string) (string, error) {
	files, err := filepath.Glob(filepath.Join(path, "part-*"))
	if err != nil {
		return "", err
	}
	if len(files) == 0 {
		files = []string{path}
	}
	sum, size := crc32.NewIEEE(), int64(0)
	for _, name := range files {
		n, err := copyFile(sum, name)
		if size += n; err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%d bytes with checksum %08x", size, sum.Sum32()), os.RemoveAll(path)
}

func copyFile(to io.Writer, name string) (int64, error) {
	file, err := os.Open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var content io.Reader = file
	switch filepath.Ext(name) {
	case ".gz":
		content, err = gzip.NewReader(file)
	case ".zst":
		content, err = zstd.NewReader(file, zstd.WithDecoderConcurrency(1))
	}
	if err != nil {
		return 0, err
	}
	return io.Copy(to, content)
}
