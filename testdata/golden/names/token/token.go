// Package token has the same name as a standard package.
package token

type Token string
