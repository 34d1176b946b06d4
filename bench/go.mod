module github.com/reducegen/reducegen/bench

go 1.26.0

require (
	github.com/reducegen/reducegen v0.0.0
	github.com/stretchr/testify v1.12.1
	github.com/tinylib/msgp v1.6.5
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/philhofer/fwd v1.2.0 // indirect
	github.com/rogpeppe/go-internal v1.16.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)

replace github.com/reducegen/reducegen => ../

tool (
	github.com/reducegen/reducegen/cmd/reducegen
	github.com/tinylib/msgp
)
