package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reducegen/reducegen/runtime/reducetest"
)

func TestPageOf(t *testing.T) {
	assert.Equal(t, []Page{{"/", 1}, {"/docs", 1}}, reducetest.Map(t, []Click{{"/"}, {"/docs"}}, pageOf))
}

func TestAdd(t *testing.T) {
	reducetest.CheckMerge(t, []Page{{"/", 1}, {"/", 20}, {"/", 300}}, PageByURL, add)
}
