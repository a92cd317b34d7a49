// The one language of a model's filters, conditions, orders and bindings. It speaks of entities, not of a database.
grammar ModelExpression;

options { caseInsensitive = true; }

wholeCondition   : disjunction EOF ;
wholeTerm        : term EOF ;
wholeOrder       : sortKey (',' sortKey)* EOF ;
wholeAssignments : assignment (',' assignment)* EOF ;

disjunction : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : NOT negation | '(' disjunction ')' | test ;
test        : term (RELATION | '=') term                           # comparison
            | term BETWEEN term AND term                           # between
            | term IN '(' term (',' term)* ')'                     # among
            | (BEGINS_WITH | CONTAINS) '(' term ',' term ')'       # search
            | (EXISTS | ABSENT) ('(' term ')')?                    # presence
            ;

term    : first='-'? operand (sign=('+' | '-') operand)? ;
operand : name ('.' name)* | PARAMETER | RESULT name '.' name | literal ;
literal : STRING | NUMBER | TRUE | FALSE | NULL | '[' (element (',' element)*)? ']' | '{' (member (',' member)*)? '}' ;
element : '-' NUMBER | literal ;
member  : STRING ':' element ;

sortKey    : name (ASC | DESC)? ;
assignment : name ('=' term)? ;
name       : NAME | QUOTED_NAME | ASC | DESC ;

ABSENT      : 'absent' | 'attribute_not_exists' ;
AND         : 'and' ;
ASC         : 'asc' ;
BEGINS_WITH : 'begins_with' ;
BETWEEN     : 'between' ;
CONTAINS    : 'contains' ;
DESC        : 'desc' ;
EXISTS      : 'exists' | 'attribute_exists' ;
FALSE       : 'false' ;
IN          : 'in' ;
NOT         : 'not' ;
NULL        : 'null' ;
OR          : 'or' ;
TRUE        : 'true' ;

RELATION    : '<>' | '!=' | '<' | '<=' | '>' | '>=' ;
RESULT      : '$' ;
NUMBER      : [0-9]+ ('.' [0-9]+)? ;
NAME        : WORD ;
QUOTED_NAME : QUOTED ;
PARAMETER   : ':' (WORD | QUOTED) ;
STRING      : '\'' (~'\'' | '\'\'')* '\'' ;
SPACE       : [ \t\r\n]+ -> skip ;
STRAY       : . ;

fragment WORD   : [a-z_] [a-z0-9_]* ;
fragment QUOTED : '"' (~'"' | '""')+ '"' ;
