package codec

import (
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"
	"time"
)

// AppendMarshaled appends the result of a MarshalBinary, GobEncode or MarshalText method.
func AppendMarshaled(dst []byte, marshal func() ([]byte, error)) ([]byte, error) {
	b, err := marshal()
	return append(AppendUint(dst, uint64(len(b))), b...), err
}

// AppendAppended is AppendMarshaled for an AppendBinary or AppendText method.
func AppendAppended(dst []byte, appendTo func([]byte) ([]byte, error)) ([]byte, error) {
	start := len(dst)
	dst, err := appendTo(append(dst, 0))
	if err != nil {
		return nil, err
	}
	var buf [9]byte
	return slices.Replace(dst, start, start+1, AppendInt(buf[:0], int64(len(dst)-start-1))...), nil
}

// Unmarshal passes what AppendMarshaled wrote to an UnmarshalBinary, GobDecode or UnmarshalText method.
func (d *Decoder) Unmarshal(unmarshal func([]byte) error) {
	b := []byte(d.Text()) // a copy, as the method may keep or change it
	d.call(func() error { return unmarshal(b) })
}

// call runs a decoder of someone else's, which may not expect corrupt bytes.
func (d *Decoder) call(decode func() error) {
	if d.err != nil {
		return
	}
	defer func() {
		if r := recover(); r != nil {
			d.fail(fmt.Errorf("panic: %v", r))
		}
	}()
	if err := decode(); err != nil {
		d.fail(err)
	}
}

// What a driver.Value holds.
const (
	valuedNil = iota
	valuedBool
	valuedInt
	valuedFloat
	valuedString
	valuedBytes
	valuedTime
)

// AppendValued appends the result of the Value method of a [driver.Valuer].
func AppendValued(dst []byte, value func() (driver.Value, error)) ([]byte, error) {
	v, err := value()
	if err != nil {
		return nil, err
	}
	switch v := v.(type) {
	case nil:
		return AppendInt(dst, valuedNil), nil
	case bool:
		return AppendBool(AppendInt(dst, valuedBool), v), nil
	case int64:
		return AppendInt(AppendInt(dst, valuedInt), v), nil
	case float64:
		return AppendFloat64(AppendInt(dst, valuedFloat), v), nil
	case string:
		return AppendString(AppendInt(dst, valuedString), v), nil
	case []byte:
		return AppendBytes(AppendInt(dst, valuedBytes), v), nil
	case time.Time:
		return AppendTime(AppendInt(dst, valuedTime), v), nil
	}
	return nil, fmt.Errorf("its Value method returned %T, which is not a driver.Value", v)
}

// Scan passes what AppendValued wrote to the Scan method of an sql.Scanner.
func (d *Decoder) Scan(scan func(any) error) {
	var v driver.Value
	switch d.Int() {
	case valuedNil:
	case valuedBool:
		v = d.Bool()
	case valuedInt:
		v = d.Int64()
	case valuedFloat:
		v = d.Float64()
	case valuedString:
		v = strings.Clone(d.Text())
	case valuedBytes:
		v = d.Bytes()
	case valuedTime:
		v = d.Time()
	default:
		d.fail(errRange)
	}
	d.call(func() error { return scan(v) })
}
