package schema

import (
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Model says which generated files there should be.
type Model struct {
	Files []*File
	// Orphans are the generated files whose directives are all gone.
	Orphans []string
	// Excluded are the files with directives that the build tags leave out.
	Excluded []string
}

// Load models the packages that match the patterns, as the go command finds
// them from dir with the given build tags. It reads no generated file, and
// tolerates type errors that have no bearing on an annotated type. If the source
// has mistakes, the error is a [Diagnostics] that holds all of them.
func Load(dir, tags string, patterns ...string) (*Model, error) {
	l := &loader{fset: token.NewFileSet(), dir: dir, tags: tags}
	folders, err := l.list(patterns)
	if err != nil {
		return nil, err
	}
	imports, err := l.loadImports(folders)
	if err != nil {
		return nil, err
	}
	for _, f := range folders {
		l.check(f, imports)
	}
	if len(l.diagnostics) > 0 {
		return nil, l.diagnostics.sorted()
	}
	return &l.model, nil
}

type loader struct {
	fset        *token.FileSet
	dir, tags   string
	model       Model
	diagnostics Diagnostics
}

// A folder holds a package and its tests.
type folder struct {
	importPath string
	sources    []*source
	generated  []string
}

func (l *loader) load(mode packages.LoadMode, tests bool, patterns []string) ([]*packages.Package, error) {
	config := &packages.Config{Mode: mode, Dir: l.dir, Fset: l.fset, Tests: tests}
	if l.tags != "" {
		config.BuildFlags = []string{"-tags=" + l.tags}
	}
	pkgs, err := packages.Load(config, patterns...)
	if err != nil {
		if _, said, ok := strings.Cut(err.Error(), "stderr: "); ok { // what the go command said is enough
			err = errors.New(strings.TrimSpace(said))
		}
	}
	return pkgs, err
}

// list finds and parses the folders that match the patterns.
func (l *loader) list(patterns []string) ([]*folder, error) {
	if i := slices.IndexFunc(patterns, func(p string) bool { return strings.HasSuffix(p, ".go") }); i >= 0 {
		if info, err := os.Stat(filepath.Join(l.dir, patterns[i])); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s names a file; name its package with a pattern such as . or ./... instead", patterns[i])
		}
	}
	pkgs, err := l.load(packages.NeedName|packages.NeedFiles|packages.NeedForTest, true, patterns)
	if err != nil {
		return nil, err
	}
	if len(pkgs) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	active := map[string]bool{}
	for _, pkg := range pkgs {
		for _, path := range pkg.GoFiles {
			active[path] = true
		}
	}
	var folders []*folder
	for _, pkg := range pkgs {
		if pkg.ForTest != "" || pkg.Name == "main" && strings.HasSuffix(pkg.ID, ".test") {
			continue
		}
		if len(pkg.Errors) > 0 && pkg.Name == "" && len(pkg.GoFiles)+len(pkg.IgnoredFiles) == 0 {
			return nil, notFound(pkg)
		}
		f, err := l.parseFolder(pkg, active)
		if err != nil {
			return nil, err
		}
		folders = append(folders, f)
	}
	return folders, nil
}

func notFound(pkg *packages.Package) error {
	if !strings.Contains(pkg.Errors[0].Msg, "is not in std") {
		return errors.New(pkg.Errors[0].Msg)
	}
	return fmt.Errorf("%s is not a package or a command; write ./%[1]s for a directory, or run reducegen -h for help", pkg.ID)
}

func (l *loader) parseFolder(pkg *packages.Package, active map[string]bool) (*folder, error) {
	entries, err := os.ReadDir(pkg.Dir)
	if err != nil {
		return nil, err
	}
	f := &folder{importPath: pkg.PkgPath}
	for _, entry := range entries {
		path := filepath.Join(pkg.Dir, entry.Name())
		switch {
		case isGenerated(path):
			f.generated = append(f.generated, path)
		case entry.Name() == "reducegen_gen.go": // damaged past knowing, so it may be replaced but not removed
		case active[path] || filepath.Ext(path) == ".go" && slices.Contains(pkg.IgnoredFiles, path):
			s, err := l.parse(path, active[path])
			if err != nil {
				return nil, err
			}
			f.sources = append(f.sources, s)
		}
	}
	return f, nil
}

func (l *loader) parse(path string, active bool) (*source, error) {
	syntax, err := parser.ParseFile(l.fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	var mistakes scanner.ErrorList
	if err != nil && !errors.As(err, &mistakes) {
		return nil, err
	}
	s := &source{path: path, syntax: syntax, active: active}
	if len(mistakes) > 0 && active {
		// What follows a syntax error may be misread, and a directive lost.
		l.diagnostics = append(l.diagnostics, Diagnostic{mistakes[0].Pos, mistakes[0].Msg + "; fix the syntax first"})
		return s, nil
	}
	s.findDirectives()
	return s, nil
}

// loadImports loads what the annotated packages need, all at once.
func (l *loader) loadImports(folders []*folder) (importer, error) {
	var paths []string
	for _, f := range folders {
		for _, unit := range f.units() {
			for _, s := range unit.sources {
				paths = append(paths, neededImports(s.syntax)...)
			}
		}
	}
	imports := importer{}
	if paths == nil {
		return imports, nil
	}
	slices.Sort(paths)
	pkgs, err := l.load(packages.NeedName|packages.NeedTypes, false, slices.Compact(paths))
	for _, pkg := range pkgs {
		imports[pkg.PkgPath] = pkg
	}
	return imports, err
}

// check adds the files of a folder to the model.
func (l *loader) check(f *folder, imports importer) {
	for _, unit := range f.units() {
		files, diagnostics := unit.check(l.fset, imports)
		l.model.Files = append(l.model.Files, files...)
		l.diagnostics = append(l.diagnostics, diagnostics...)
	}
	orphans := f.generated
	for _, s := range f.sources {
		if s.annotated == nil {
			continue
		}
		orphans = slices.DeleteFunc(orphans, func(path string) bool { return path == s.output(f.sources) })
		if !s.active {
			l.model.Excluded = append(l.model.Excluded, s.path)
		}
	}
	l.model.Orphans = append(l.model.Orphans, orphans...)
}
