module github.com/quintet-io/quintet/tools/release

go 1.26.0

require golang.org/x/mod v0.41.0
