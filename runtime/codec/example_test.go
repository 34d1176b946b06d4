package codec_test

import (
	"fmt"
	"log"
	"time"
)

//go:generate go tool reducegen

//reducegen:key BySensor group=Sensor order=-At
type Reading struct {
	Sensor  string
	At      time.Time
	Celsius float64
}

// A key serves any store that orders by bytes, such as Pebble or bbolt.
func ExampleKey() {
	noon := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	key, value, err := ReadingBySensor.Marshal(Reading{"roof", noon, 21.5})
	if err != nil {
		log.Fatal(err)
	}
	later, _, _ := ReadingBySensor.Marshal(Reading{"roof", noon.Add(time.Hour), 22})
	fmt.Println(ReadingBySensor.Compare(later, key), ReadingBySensor.CompareGroups(later, key))

	lower, upper := ReadingBySensor.Bounds("roof") // scan these for one sensor, newest first
	fmt.Printf("%q %q\n", lower, upper)

	fmt.Println(ReadingBySensor.Unmarshal(key, value))
	// Output:
	// -1 0
	// "roof\x00" "roof\x01"
	// {roof 2026-03-01 12:00:00 +0000 UTC 21.5} <nil>
}

func ExampleRecord() {
	data, err := ReadingRecord.Marshal(Reading{Sensor: "roof"})
	if err != nil {
		log.Fatal(err)
	}
	_, err = ReadingRecord.Unmarshal(data[:5])
	fmt.Println(err)
	// Output: decode Reading: corrupt data at byte 5 of 5: it ends too soon
}
