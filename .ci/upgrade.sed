# The upgrade steps of CHANGELOG.md, as edits to the last release's programs.
s/Models\.load(\("[^"]*"\), Serving\.defaults(), List\.of(), \(ModelInput\.[A-Z_]*\))/Models.builder(\1).modelInput(\2).load()/
