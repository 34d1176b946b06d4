// Package recursive has types that hold themselves.
package recursive

//reducegen:record
type Node struct {
	Value int
	Next  *Node
}

//reducegen:key ByName group=Name
type Team struct {
	Name    string
	Members []Member
	Folders Tree
}

type Member struct{ Leads *Team }

type Tree map[string]Tree
