// The part of PartiQL that DynamoDB accepts.
grammar PartiQl;

options { caseInsensitive = true; }

statement : (select | insert | update | delete) ';'? EOF ;

select    : SELECT ('*' | term (',' term)*) FROM source where? (ORDER BY ordering (',' ordering)*)? ;
insert    : INSERT INTO source VALUE term ;
update    : (UPDATE source change+ where | FROM source where change+) returning? ;
delete    : DELETE FROM source where returning? ;

source     : name ('.' name)? ;
where      : WHERE disjunction ;
ordering   : path (ASC | DESC)? ;
change     : SET assignment (',' assignment)* | REMOVE path (',' path)* ;
assignment : path '=' sum ;
returning  : RETURNING (ALL | MODIFIED) (OLD | NEW) '*' ;

disjunction : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : NOT negation | '(' disjunction ')' | test ;
test        : sum (
                (RELATION | '=') sum
                | NOT? BETWEEN sum AND sum
                | NOT? IN ('[' sum (',' sum)* ']' | '(' sum (',' sum)* ')')
                | IS NOT? (NULL | MISSING)
              )?
            ;

sum     : term (SIGN term)* ;
term    : call | path | literal ;
call    : (NAME | MISSING) '(' ('*' | sum (',' sum)*) ')' ;
path    : name step* ;
step    : '.' name | '[' (NUMBER | STRING) ']' ;
name    : NAME | QUOTED_NAME | MODIFIED | OLD | NEW ;
literal : STRING | SIGN? NUMBER | TRUE | FALSE | NULL | PARAMETER | list | map | set ;
list    : '[' (literal (',' literal)*)? ']' ;
set     : '<<' (literal (',' literal)*)? '>>' ;
map     : '{' (member (',' member)*)? '}' ;
member  : STRING ':' literal ;

// Keywords stand together, from ALL to WHERE: the editor colours that range.
ALL       : 'all' ;
AND       : 'and' ;
ASC       : 'asc' ;
BETWEEN   : 'between' ;
BY        : 'by' ;
DELETE    : 'delete' ;
DESC      : 'desc' ;
FALSE     : 'false' ;
FROM      : 'from' ;
IN        : 'in' ;
INSERT    : 'insert' ;
INTO      : 'into' ;
IS        : 'is' ;
MISSING   : 'missing' ;
MODIFIED  : 'modified' ;
NEW       : 'new' ;
NOT       : 'not' ;
NULL      : 'null' ;
OLD       : 'old' ;
OR        : 'or' ;
ORDER     : 'order' ;
REMOVE    : 'remove' ;
RETURNING : 'returning' ;
SELECT    : 'select' ;
SET       : 'set' ;
TRUE      : 'true' ;
UPDATE    : 'update' ;
VALUE     : 'value' ;
WHERE     : 'where' ;

RELATION    : '<>' | '!=' | '<' | '<=' | '>' | '>=' ;
SIGN        : [+-] ;
PARAMETER   : '?' ;
NUMBER      : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('e' [+-]? [0-9]+)? ;
STRING      : '\'' (~'\'' | '\'\'')* '\'' ;
QUOTED_NAME : '"' (~'"' | '""')* '"' ;
NAME        : [a-z_$] [a-z0-9_$]* ;
COMMENT     : ('--' ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN) ;
SPACE       : [ \t\r\n]+ -> skip ;

// These two let the parser name the fault, and the editor colour text that is still being typed.
UNCLOSED : '\'' (~'\'' | '\'\'')* | '"' (~'"' | '""')* ;
STRAY    : . ;
