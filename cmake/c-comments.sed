# Marks the plain comments of a C header as documentation: of the file, of what follows them, or of
# what they follow on a line. Headings and notes for clang-tidy stay plain.
\%/\* (----|NOLINT)%b
1s%^/\* %/** @file\n * %
s%^( *)/\* %\1/** %
s%([^ ] +)/\* %\1/**< %
