package postgres_test

//go:generate go tool reducegen

//reducegen:table words key=Word
type Word struct {
	Word  string
	Count int
}
