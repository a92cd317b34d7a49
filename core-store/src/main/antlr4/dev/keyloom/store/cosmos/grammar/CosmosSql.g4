// The query language of Cosmos DB for NoSQL.
grammar CosmosSql;

options { caseInsensitive = true; }

statement : query EOF ;

query : SELECT DISTINCT? (TOP top=amount)? selection
        (FROM source (JOIN source)*)?
        (WHERE where=expression)?
        (GROUP BY groups=expressions)?
        (ORDER BY rank? ordering (',' ordering)*)?
        (OFFSET offset=amount LIMIT limit=amount)?
      ;

selection : '*' | VALUE expression | field (',' field)* ;
field     : expression (AS? NAME)? ;
source    : NAME IN operation | operation (AS? NAME)? ;
rank      : {getCurrentToken().getText().equalsIgnoreCase("rank") && _input.LA(2) == NAME}? NAME ;
ordering  : expression (ASC | DESC)? ;
amount    : NUMBER | PARAMETER ;

expressions : expression (',' expression)* ;
expression  : coalescence ('?' expression ':' expression)? ;
coalescence : disjunction ('??' disjunction)* ;
disjunction : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : NOT negation | test ;
test        : operation (NOT? (BETWEEN operation AND operation | IN '(' expressions ')' | LIKE operation (ESCAPE STRING)?))? ;

operation
    : operation '.' NAME                                       # Property
    | operation '[' expression ']'                             # Subscript
    | operator=('-' | '+' | '~') operation                     # Unary
    | operation operator=('*' | '/' | '%') operation           # Binary
    | operation operator=('+' | '-' | '||') operation          # Binary
    | operation operator=SHIFT operation                       # Binary
    | operation operator=ORDERING operation                    # Binary
    | operation operator=EQUALITY operation                    # Binary
    | operation operator='&' operation                         # Binary
    | operation operator='^' operation                         # Binary
    | operation operator='|' operation                         # Binary
    | (UDF '.')? NAME '(' expressions? ')'                     # Invocation
    | kind=(EXISTS | ARRAY)? '(' query ')'                     # Subquery
    | '(' expression ')'                                       # Parenthesised
    | '[' expressions? ']'                                     # ArrayLiteral
    | '{' (member (',' member)*)? '}'                          # ObjectLiteral
    | token=(NUMBER | STRING | CONSTANT | PARAMETER | NAME)    # Atom
    ;

member : key=(NAME | STRING) ':' expression ;

AND : 'and' ; ARRAY : 'array' ; AS : 'as' ; ASC : 'asc' ; BETWEEN : 'between' ; BY : 'by' ; DESC : 'desc' ;
DISTINCT : 'distinct' ; ESCAPE : 'escape' ; EXISTS : 'exists' ; FROM : 'from' ; GROUP : 'group' ; IN : 'in' ;
JOIN : 'join' ; LIKE : 'like' ; LIMIT : 'limit' ; NOT : 'not' ; OFFSET : 'offset' ; OR : 'or' ; ORDER : 'order' ;
SELECT : 'select' ; TOP : 'top' ; UDF : 'udf' ; VALUE : 'value' ; WHERE : 'where' ;

CONSTANT options { caseInsensitive = false; } : [tT] [rR] [uU] [eE] | [fF] [aA] [lL] [sS] [eE] | [nN] [uU] [lL] [lL] | 'undefined' | 'NaN' | 'Infinity' ;

SHIFT     : '<<' | '>>' | '>>>' ;
ORDERING  : '<' | '<=' | '>' | '>=' ;
EQUALITY  : '=' | '!=' | '<>' ;
NUMBER    : '0x' [0-9a-f]+ | ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('e' [+-]? [0-9]+)? ;
STRING    : '"' (~["\\] | '\\' .)* '"' | '\'' (~['\\] | '\\' .)* '\'' ;
NAME      : [a-z_] [a-z0-9_]* ;
PARAMETER : '@' NAME ;

COMMENT : '--' ~[\r\n]* -> channel(HIDDEN) ;
SPACE   : [ \t\r\n\u00A0\uFEFF]+ -> channel(HIDDEN) ;
OTHER   : . ;
