package main

import "github.com/reducegen/reducegen/runtime/reduce"

// An Offer is a quantity of a product that was sold in a region.
//
//reducegen:key Whole group=SKU,Quantity,Region
type Offer struct {
	SKU      string
	Quantity int
	Region   string
}

func dedupe(offers reduce.Stream[Offer]) reduce.Stream[Offer] {
	return reduce.Combine(offers, OfferWhole, func(*Offer, Offer) error { return nil })
}

// A Hit is some clicks on a page.
//
//reducegen:key ByURL group=URL
type Hit struct {
	URL    string
	Clicks int `csv:"-"`
}

// A Bucket is how many pages had some number of clicks.
//
//reducegen:key ByClicks group=Clicks
type Bucket struct{ Clicks, Pages int }

func histogram(hits reduce.Stream[Hit]) reduce.Stream[Bucket] {
	ones := reduce.Map(hits, func(t *reduce.Task[Hit], h Hit) error {
		t.Emit(Hit{h.URL, 1})
		return nil
	})
	pages := reduce.Combine(ones, HitByURL, func(into *Hit, from Hit) error {
		into.Clicks += from.Clicks
		return nil
	})
	buckets := reduce.Map(pages, func(t *reduce.Task[Bucket], page Hit) error {
		t.Emit(Bucket{page.Clicks, 1})
		return nil
	})
	return reduce.Combine(buckets, BucketByClicks, func(into *Bucket, from Bucket) error {
		into.Pages += from.Pages
		return nil
	})
}

// A RegionalSale is what regions needs of an order line.
//
//reducegen:record
type RegionalSale struct {
	Region          string
	Quantity, Cents int64
}

// A Region is the totals of one.
//
//reducegen:key ByName group=Name
type Region struct {
	Name         string
	Units, Cents int64
}

func regions(sales reduce.Stream[RegionalSale]) reduce.Stream[Region] {
	each := reduce.Map(sales, func(t *reduce.Task[Region], s RegionalSale) error {
		t.Emit(Region{s.Region, s.Quantity, s.Cents})
		return nil
	})
	return reduce.Combine(each, RegionByName, func(into *Region, from Region) error {
		into.Units += from.Units
		into.Cents += from.Cents
		return nil
	})
}

// A Reading is one measurement.
//
//reducegen:record
type Reading struct {
	Sensor                     int
	Value, Latitude, Longitude float64
}

// Extremes bound the readings of a sensor.
//
//reducegen:key BySensor group=Sensor
type Extremes struct {
	Sensor, Readings       int
	Low, High, North, East float64
}

func extremes(readings reduce.Stream[Reading]) reduce.Stream[Extremes] {
	each := reduce.Map(readings, func(t *reduce.Task[Extremes], r Reading) error {
		t.Emit(Extremes{r.Sensor, 1, r.Value, r.Value, r.Latitude, r.Longitude})
		return nil
	})
	return reduce.Combine(each, ExtremesBySensor, func(into *Extremes, from Extremes) error {
		into.Readings += from.Readings
		into.Low, into.High = min(into.Low, from.Low), max(into.High, from.High)
		into.North, into.East = max(into.North, from.North), max(into.East, from.East)
		return nil
	})
}
