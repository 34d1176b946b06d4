package recursive

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
)

func TestDepthLimit(t *testing.T) {
	var chain *Node
	for range codec.MaxDepth {
		chain = &Node{Next: chain}
	}
	data, err := NodeRecord.Marshal(*chain)
	require.NoError(t, err)
	_, err = NodeRecord.Unmarshal(data)
	require.NoError(t, err)

	_, err = NodeRecord.Marshal(Node{Next: chain})
	require.ErrorIs(t, err, codec.ErrTooDeep)
	_, err = NodeRecord.Unmarshal([]byte(strings.Repeat("\x80\x01", 1_000_000)))
	require.ErrorIs(t, err, codec.ErrTooDeep)
}

func TestCycle(t *testing.T) {
	tree := Tree{}
	tree["a"], tree["b"] = tree, tree
	_, err := TeamRecord.Marshal(Team{Folders: tree})
	require.EqualError(t, err, "Tree: value holds a cycle or nests more than 10000 levels; keep long chains in a slice")
}
