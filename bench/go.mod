module github.com/reducegen/reducegen/bench

go 1.26.0

require github.com/reducegen/reducegen v0.0.0

replace github.com/reducegen/reducegen => ../
