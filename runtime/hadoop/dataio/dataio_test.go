package dataio_test

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
)

func Example() {
	var out dataio.Writer
	out.Text("hi")
	out.VLong(256)
	fmt.Printf("% x\n", out.Data)

	in := dataio.NewReader(string(out.Data))
	fmt.Println(in.Text(), in.VLong(), in.Err())
	// Output:
	// 02 68 69 8e 01 00
	// hi 256 <nil>
}

func writeUTF(t require.TestingT, text string) string {
	var out dataio.Writer
	out.UTF(text)
	require.NoError(t, out.Err())
	return string(out.Data)
}

func TestUTFBytesAndHash(t *testing.T) {
	for _, c := range []struct {
		text, hex string
		hash      int32
	}{
		{"", "0000", 0},
		{"hello", "000568656c6c6f", 99162322},
		{"a\x00", "000361c080", 3007},
		{"é", "0002c3a9", 233},
		{"\ufffd", "0003efbfbd", 65533},
		{"😀", "0006eda0bdedb880", 1772899},
		{"\xed\xa0\xbda", "0004eda0bd61", 1716164}, // half of a pair, as substring can leave in Java
	} {
		stored := writeUTF(t, c.text)
		assert.Equal(t, c.hex, hex.EncodeToString([]byte(stored)))
		assert.Equal(t, c.text, dataio.NewReader(stored).UTF())
		assert.Equal(t, c.hash, dataio.HashUTF(c.text))
	}
}

func TestUTFRoundTripsAndOrdersByUTF16(t *testing.T) {
	texts := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\x00a\uffff\ue000😀"))))
	rapid.Check(t, func(t *rapid.T) {
		a, b := texts.Draw(t, "a"), texts.Draw(t, "b")
		assert.Equal(t, a, dataio.NewReader(writeUTF(t, a)).UTF())
		assert.Equal(t,
			slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b))),
			dataio.CompareUTF(dataio.NewReader(writeUTF(t, a)), dataio.NewReader(writeUTF(t, b))))
	})
}

func TestTimeKeepsTheInstant(t *testing.T) {
	at := time.Date(1969, 7, 20, 21, 17, 40, 5e6, time.FixedZone("", 3600))
	var out dataio.Writer
	out.Time(at)
	require.NoError(t, out.Err())
	assert.Equal(t, at.UTC(), dataio.NewReader(string(out.Data)).Time())
}

func TestWriterRefusesWhatJavaCannotHold(t *testing.T) {
	assert.Len(t, writeUTF(t, strings.Repeat("x", 65535)), 65537)
	for want, write := range map[string]func(*dataio.Writer){
		"takes 65536 bytes":           func(w *dataio.Writer) { w.UTF(strings.Repeat("\x00", 32768)) },
		`"a\xff" is not UTF-8`:        func(w *dataio.Writer) { w.UTF("a\xff") },
		"whole count of milliseconds": func(w *dataio.Writer) { w.Time(time.Unix(0, 1)) },
	} {
		var out dataio.Writer
		write(&out)
		assert.ErrorContains(t, out.Err(), want)
	}
}

func TestReaderRefusesCorruptValues(t *testing.T) {
	for _, c := range []struct {
		stored, want string
		read         func(*dataio.Reader)
	}{
		{"\x8c\x80\x00\x00\x00", "2147483648 is too large for a VInt", func(r *dataio.Reader) { r.VInt() }},
		{"\xffabc", "the bytes end", func(r *dataio.Reader) { r.Text() }},
		{"\x7f\xff\xff\xffabc", "the bytes end", func(r *dataio.Reader) { r.Bytes() }},
		{"\x7f\xff\xff\xffabc", "claims 2147483647 elements in 3 bytes", func(r *dataio.Reader) { r.Count() }},
		{"\xff\xff\xff\xff", "claims -1 elements", func(r *dataio.Reader) { r.Count() }},
		{"\x00\x01\xff", "not in the form that writeUTF gives", func(r *dataio.Reader) { r.UTF() }},
	} {
		in := dataio.NewReader(c.stored)
		c.read(in)
		assert.Zero(t, in.Byte(), "a failed reader yields nothing more")
		assert.ErrorContains(t, in.Err(), c.want)
	}
}
